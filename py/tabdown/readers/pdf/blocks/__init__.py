"""Meaning: from lines in reading order to the blocks of a document."""
