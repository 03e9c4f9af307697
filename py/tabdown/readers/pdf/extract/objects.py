"""Lists the paths and images of a page, those inside its form objects too."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import (
    Array,
    call_each,
    children,
    read_structs,
    read_values,
)

_MAX_FORM_DEPTH = 12
_IDENTITY = np.array([[1.0], [0], [0], [1], [0], [0]])


class Objects(NamedTuple):
    handles: Array
    kinds: Array
    outer: Array  # for each, the six rows of the matrix from its form's space to the page's

    def select(self, chosen: Array) -> "Objects":
        if chosen.all():
            return self
        return Objects(self.handles[chosen], self.kinds[chosen], self.outer[:, chosen])


def list_objects(page: int, count: int) -> Objects:
    handles = call_each("FPDFPage_GetObject", count, page, range(count))
    outer = np.broadcast_to(_IDENTITY, (6, count))
    levels = []
    for _ in range(_MAX_FORM_DEPTH):
        kinds = call_each("FPDFPageObj_GetType", len(handles), handles)
        drawn = (kinds != pdfium.FPDF_PAGEOBJ_TEXT) & (kinds != pdfium.FPDF_PAGEOBJ_FORM)
        levels.append(Objects(handles[drawn], kinds[drawn], outer[:, drawn]))
        nested = kinds == pdfium.FPDF_PAGEOBJ_FORM
        if not nested.any():
            break
        forms = handles[nested]
        parents, places = children(call_each("FPDFFormObj_CountObjects", len(forms), forms))
        outer = page_matrices(forms, outer[:, nested])[:, parents]
        handles = call_each("FPDFFormObj_GetObject", len(parents), forms[parents], places)
    if len(levels) == 1:
        return levels[0]
    return Objects(*(np.concatenate(parts, axis=-1) for parts in zip(*levels, strict=True)))


def page_matrices(handles: Array, outer: Array) -> Array:
    """From each object's own space to the page's."""
    own = read_structs("FPDFPageObj_GetMatrix", len(handles), handles, floats=6)
    a, b, c, d = outer[:4]
    return np.array([
        own[0] * a + own[1] * c, own[0] * b + own[1] * d,
        own[2] * a + own[3] * c, own[2] * b + own[3] * d,
        *transform(outer, own[4], own[5]),
    ])  # fmt: skip


def transform(matrices: Array, x: Array, y: Array) -> tuple[Array, Array]:
    a, b, c, d, e, f = matrices
    return a * x + c * y + e, b * x + d * y + f


def read_bounds(objects: Objects) -> tuple[Array, Array, Array, Array]:
    """The left, bottom, right and top of each object, in the page's PDF coordinates."""
    count = len(objects.handles)
    sides = read_values("FPDFPageObj_GetBounds", count, objects.handles, kind=np.float32, values=4)
    x0, y0 = transform(objects.outer, sides[0], sides[1])
    x1, y1 = transform(objects.outer, sides[2], sides[3])
    return np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)
