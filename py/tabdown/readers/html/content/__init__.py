"""Tells the main content of a page from the site around it."""
