"""Lists the objects of a page, those inside its form objects too."""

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
    # For each, the six rows of the matrix from its form's space to the page's, if there are forms.
    outer: Array | None

    def select(self, indices: Array) -> "Objects":
        outer = None if self.outer is None else self.outer[:, indices]
        return Objects(self.handles[indices], self.kinds[indices], outer)


def list_objects(page: int, count: int) -> tuple[Array, Objects]:
    """The handles of the text objects, and the paths, images and shadings."""
    handles = call_each("FPDFPage_GetObject", count, page, range(count))
    outer = None
    texts, levels = [], []
    for _ in range(_MAX_FORM_DEPTH):
        level = Objects(handles, call_each("FPDFPageObj_GetType", len(handles), handles), outer)
        is_text = level.kinds == pdfium.FPDF_PAGEOBJ_TEXT
        is_form = level.kinds == pdfium.FPDF_PAGEOBJ_FORM
        texts.append(handles[is_text])
        levels.append(level.select((~(is_text | is_form)).nonzero()[0]))
        if not is_form.any():
            break
        forms = level.select(is_form.nonzero()[0])
        counts = call_each("FPDFFormObj_CountObjects", len(forms.handles), forms.handles)
        parents, places = children(counts)
        outer = page_matrices(forms)[:, parents]
        handles = call_each("FPDFFormObj_GetObject", len(parents), forms.handles[parents], places)
    if len(levels) == 1:
        return texts[0], levels[0]
    levels[0] = levels[0]._replace(outer=_IDENTITY.repeat(len(levels[0].handles), axis=1))
    joined = (np.concatenate(parts, axis=-1) for parts in zip(*levels, strict=True))
    return np.concatenate(texts), Objects(*joined)


def page_matrices(objects: Objects) -> Array:
    """From each object's own space to the page's."""
    own = read_structs("FPDFPageObj_GetMatrix", len(objects.handles), objects.handles, floats=6)
    if objects.outer is None:
        return own
    axes = objects.outer[:2] * own[0::2, None] + objects.outer[2:4] * own[1::2, None]
    axes[2] += objects.outer[4:]
    matrices: Array = axes.reshape(6, -1)
    return matrices


def transform(matrices: Array, points: Array) -> Array:
    """The points have a row for x and one for y."""
    moved: Array = matrices[:2] * points[0] + matrices[2:4] * points[1] + matrices[4:]
    return moved


def read_own_bounds(handles: Array) -> Array:
    """The left, bottom, right and top of each object, in the space of its page or form."""
    return read_values("FPDFPageObj_GetBounds", len(handles), handles, kind=np.float32, values=4)


def read_bounds(objects: Objects) -> Array:
    """The left, bottom, right and top of each object, in the page's PDF coordinates."""
    sides = read_own_bounds(objects.handles).astype(np.float64)
    if objects.outer is None:
        return sides
    one, other = transform(objects.outer, sides[:2]), transform(objects.outer, sides[2:])
    return np.concatenate([np.minimum(one, other), np.maximum(one, other)])
