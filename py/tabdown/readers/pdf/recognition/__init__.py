"""The step that gives scanned pages their text, by OCR. It is imported only when that is asked."""
