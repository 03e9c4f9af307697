"""Places the sums, roots and brackets of a formula that are taller than their line."""

from itertools import repeat

import numpy as np

from tabdown.readers.pdf.extract.encodings import TEX_LARGE_NAME
from tabdown.readers.pdf.extract.fonts import Faces
from tabdown.readers.pdf.extract.glyphs import Glyphs
from tabdown.readers.pdf.page import AXIS, Formula


def centre_large_signs(glyphs: Glyphs, faces: Faces) -> tuple[Glyphs, dict[int, Formula]]:
    """Large signs hang from their baseline. Give each that of its line, and return its extent."""
    large = [font.math and bool(TEX_LARGE_NAME.search(font.name)) for font in faces.fonts]
    if not faces.have_math or not (any(large) or "√" in glyphs.unusual or "∑" in glyphs.unusual):
        return glyphs, {}
    chosen = (glyphs.codes == ord("√")) | (glyphs.codes == ord("∑"))
    signs = np.flatnonzero(chosen | np.array(large)[faces.of_runs][glyphs.owners])
    signs = signs[glyphs.runs.turns[glyphs.owners[signs]] == glyphs.frame.turns]
    _, tops, _, bottoms = glyphs.read_ink(signs)
    baselines = glyphs.baselines.copy()
    sizes = glyphs.runs.sizes[glyphs.owners[signs]]
    baselines[signs] = ((tops + bottoms) / 2 + AXIS * sizes).round(2)
    extents = map(Formula, repeat(""), tops.tolist(), bottoms.tolist())
    return glyphs._replace(baselines=baselines), dict(zip(signs.tolist(), extents, strict=True))
