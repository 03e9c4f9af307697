"""Builds the static site and runs the checks. Not part of the installed package."""
