"""Cuts Markdown into chunks that fit a size."""
