"""The samples that are not text files. Everything in them is invented."""
