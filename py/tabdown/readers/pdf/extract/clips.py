"""Reads the window through which each object is seen: the box around its clip paths."""

import numpy as np

from tabdown.readers.pdf.extract.boxes import enclose_groups, intersect
from tabdown.readers.pdf.extract.bulk import Array, call_each, changes, children, read_values
from tabdown.readers.pdf.extract.objects import Contents, Objects, out_of_forms

_UNBOUNDED = np.array([[-1e9], [-1e9], [1e9], [1e9]])


def read_windows(objects: Objects, contents: Contents) -> Array | None:
    """In the page's PDF coordinates, or None if nothing is clipped."""
    windows = _own_windows(objects)
    if len(contents.forms.handles) and (of_forms := _own_windows(contents.forms)) is not None:
        if windows is None:
            windows = _UNBOUNDED.repeat(len(objects.handles), axis=1)
        for inside, forms in contents.ancestors(objects):
            windows[:, inside] = intersect(windows[:, inside], of_forms[:, forms])
    return windows


def _own_windows(objects: Objects) -> Array | None:
    """PDFium forgets a rectangle that cuts nothing off, so few objects have a clip."""
    count = len(objects.handles)
    if not count:
        return None
    # The clip is a part of its object, so one call says where all of them are.
    first = objects.handles[:1]
    clips = objects.handles + (call_each("FPDFPageObj_GetClipPath", 1, first) - first)
    counts = call_each("FPDFClipPath_CountPaths", count, clips)
    if counts.max(initial=0) <= 0:
        return None
    owners, places = children(counts.clip(0))
    sides = _measure_paths(clips[owners], places)
    (starts,) = changes(owners).nonzero()
    common = -enclose_groups(-sides, starts)
    windows = _UNBOUNDED.repeat(count, axis=1)
    clipped = owners[starts]
    on_page = out_of_forms(objects.select(clipped), common)
    # Turning a form must not open a window that its paths have closed.
    windows[:, clipped] = np.where((common[2:] < common[:2]).any(axis=0), -_UNBOUNDED, on_page)
    return windows


def _measure_paths(clips: Array, places: Array) -> Array:
    """Objects share their paths, which are known by their first segment and measured once."""
    firsts = call_each("FPDFClipPath_GetPathSegment", len(clips), clips, places, 0)
    _, distinct, copies = np.unique(firsts, return_index=True, return_inverse=True)
    clips, places = clips[distinct], places[distinct]
    counts = call_each("FPDFClipPath_CountPathSegments", len(clips), clips, places).clip(1)
    paths, steps = children(counts)
    segments = call_each(
        "FPDFClipPath_GetPathSegment", len(paths), clips[paths], places[paths], steps
    )
    points = read_values(
        "FPDFPathSegment_GetPoint", len(paths), segments, kind=np.float32, values=2
    )
    sides = enclose_groups(np.concatenate([points, points]), counts.cumsum() - counts)
    return sides[:, copies].astype(np.float64)
