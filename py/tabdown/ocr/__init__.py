"""Reads text from pictures of pages. The tab and the command differ only in who runs the models."""
