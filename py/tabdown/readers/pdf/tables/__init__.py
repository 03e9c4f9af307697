"""Finds tables, and the rows, columns and merged cells of each."""
