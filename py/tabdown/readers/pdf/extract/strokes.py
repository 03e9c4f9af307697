"""Measures the weight and slant of a font that has no telling name, from a drawing of it."""

from typing import NamedTuple

import numpy as np
import pypdfium2

from tabdown.readers.pdf.extract.bulk import Array
from tabdown.readers.pdf.extract.tracing import draw_object

_PIXELS_PER_EM = 40  # a regular stem is three wide
# Enough letters to average out their shapes, and few enough to draw in a millisecond.
SAMPLE_LETTERS = 8
_LEAN_ROWS = 4  # an italic edge recurs so many pixels lower and one to the left


class Strokes(NamedTuple):
    thickness: float  # of the stems, in ems
    slanted: bool


def measure_strokes(page: pypdfium2.PdfPage, objects: Array, size: float) -> Strokes | None:
    """`objects` are text objects of one font and size."""
    ink = edges = lean = 0
    scale = _PIXELS_PER_EM / max(size, 1)
    for handle in objects.tolist():
        cover = draw_object(page.pdf, page.raw, handle, scale)
        if cover is None or min(cover.shape) < _LEAN_ROWS:
            continue
        ink += int(cover.sum())
        across = np.diff(cover, axis=1, prepend=0, append=0)
        edges += int(np.abs(across).sum())
        upper, lower = across[:-_LEAN_ROWS], across[_LEAN_ROWS:]
        lean += int((upper[:, 1:] * lower[:, :-1]).sum() - (upper * lower).sum())
    return Strokes(2 * ink / edges / _PIXELS_PER_EM, lean > 0) if edges else None
