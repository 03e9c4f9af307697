"""Lists the objects of a page, those inside its form objects too."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import (
    Array,
    address,
    call_each,
    children,
    read_structs,
    read_values,
)

_IDENTITY = np.array([[1.0], [0], [0], [1], [0], [0]])
_ON_PAGE = -1


class Objects(NamedTuple):
    handles: Array
    kinds: Array
    ranks: Array  # what is painted later has a higher one
    owners: Array  # the index of the form that holds each
    # For each, the six rows of the matrix from its form's space to the page's, if there are forms.
    outer: Array | None

    def select(self, indices: Array) -> "Objects":
        outer = None if self.outer is None else self.outer[:, indices]
        handles, kinds, ranks, owners, _ = self
        return Objects(handles[indices], kinds[indices], ranks[indices], owners[indices], outer)


class Contents(NamedTuple):
    texts: Objects
    shapes: Objects  # paths, images and shadings
    forms: Objects

    def ancestors(self, objects: Objects) -> Iterator[tuple[Array, Array]]:
        """From the inside out: the indices of the objects that are in a form, and of that form."""
        inside, owners = np.arange(len(objects.owners)), objects.owners
        while len(self.forms.handles) and (nested := owners != _ON_PAGE).any():
            inside, owners = inside[nested], owners[nested]
            yield inside, owners
            owners = self.forms.owners[owners]


def list_objects(page: pypdfium2.PdfPage) -> Contents:
    count = max(pdfium.FPDFPage_CountObjects(page.raw), 0)
    handles = call_each("FPDFPage_GetObject", count, address(page.raw), range(count))
    kinds = call_each("FPDFPageObj_GetType", count, handles)
    found = Objects(handles, kinds, np.arange(count, dtype=float), np.full(count, _ON_PAGE), None)
    if pdfium.FPDF_PAGEOBJ_FORM in kinds:
        levels = _descend(found._replace(outer=_IDENTITY.repeat(count, axis=1)))
        found = Objects(*(np.concatenate(parts, axis=-1) for parts in zip(*levels, strict=True)))
    is_text = found.kinds == pdfium.FPDF_PAGEOBJ_TEXT
    is_form = found.kinds == pdfium.FPDF_PAGEOBJ_FORM
    chosen = (is_text, ~(is_text | is_form), is_form)
    return Contents(*(found.select(each.nonzero()[0]) for each in chosen))


def _descend(level: Objects) -> Iterator[Objects]:
    """One level of nesting at a time. What a form holds ranks between it and the next object."""
    steps, forms_before = np.ones(len(level.handles)), 0
    while len(level.handles):
        yield level
        (chosen,) = (level.kinds == pdfium.FPDF_PAGEOBJ_FORM).nonzero()
        if not len(chosen):
            return
        forms = level.select(chosen)
        counts = call_each("FPDFFormObj_CountObjects", len(chosen), forms.handles)
        parents, places = children(counts)
        handles = call_each("FPDFFormObj_GetObject", len(parents), forms.handles[parents], places)
        steps = (steps[chosen] / (counts + 1))[parents]
        level = Objects(
            handles,
            call_each("FPDFPageObj_GetType", len(handles), handles),
            forms.ranks[parents] + steps * (places + 1),
            forms_before + parents,
            page_matrices(forms)[:, parents],
        )
        forms_before += len(chosen)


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


def out_of_forms(objects: Objects, sides: Array) -> Array:
    """Carries a box for each object from the space of its form to the page's PDF coordinates."""
    if objects.outer is None:
        return sides
    middle = transform(objects.outer, (sides[:2] + sides[2:]) / 2)
    half, axes = (sides[2:] - sides[:2]) / 2, np.abs(objects.outer[:4])
    reach = axes[:2] * half[0] + axes[2:] * half[1]
    return np.concatenate([middle - reach, middle + reach])


def read_own_bounds(handles: Array) -> Array:
    """The left, bottom, right and top of each object, in the space of its page or form."""
    return read_values("FPDFPageObj_GetBounds", len(handles), handles, kind=np.float32, values=4)


def read_bounds(objects: Objects) -> Array:
    """The left, bottom, right and top of each object, in the page's PDF coordinates."""
    return out_of_forms(objects, read_own_bounds(objects.handles).astype(np.float64))
