"""Keeps the fonts that PDFium substitutes for missing ones in a known state.

They are two variable fonts for the whole process. Drawing a glyph leaves them at that glyph's
width, and text that is read afterwards, even in another file, is measured at it.
"""

from contextlib import closing
from itertools import cycle

import pypdfium2

_SANS, _SERIF = 32, 34  # a font's flags
_FONTS = "".join(
    f"/F{flags} << /Type /Font /Subtype /Type1 /BaseFont /Narrow{flags} /FirstChar 109 "
    f"/LastChar 109 /Widths [300] /FontDescriptor << /Flags {flags} >> >>"
    for flags in (_SANS, _SERIF)
)
_FILE = f"""%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /MediaBox [0 0 1 1] /Resources << /Font << {_FONTS} >> >> /Contents 4 0 R >>
endobj
4 0 obj << >> stream
BT /F{_SANS} .SIZE Tf (m) Tj /F{_SERIF} .SIZE Tf (m) Tj ET
endstream endobj
trailer << /Root 1 0 R >>"""
# A glyph that is cached is not drawn again, so its size differs each time, in thousandths.
_SIZES = cycle(range(100, 1000))
_PIXELS = 48  # to the em; larger glyphs are drawn in another way


def narrow_substitutes() -> None:
    """No letter is then wider than its advance, so the file's own widths decide."""
    data = _FILE.replace("SIZE", str(next(_SIZES))).encode()
    with closing(pypdfium2.PdfDocument(data)) as document:
        document[0].render(_PIXELS).close()
