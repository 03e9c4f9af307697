"""Checks on a file's bytes before any reader sees them."""
