"""Everything that talks to PDFium. It turns a file into `Page`s of plain data."""
