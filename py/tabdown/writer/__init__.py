"""Writers: a Document in, text out. All Markdown syntax and escaping is here."""
