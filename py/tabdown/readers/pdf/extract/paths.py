"""Reads the points of paths, and measures the shapes that they make."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import Array, call_each, children, read_colours, read_values
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.objects import Objects, page_matrices, transform
from tabdown.readers.pdf.page import Box

_STRAIGHT = 0.6  # in points: what rounding makes an edge slant by
# The length of its curves, as a share of its straight edges, in a box with rounded corners.
_MAX_ROUNDED = 0.2
_MIN_BAND = 6  # in points: a pen that can cover small print


# What a path draws without lifting its pen: its sides, whether it is like a box, the colour of
# its fill, whether it is stroked, and its rank. A plot has thousands, so these are plain tuples.
Shape: TypeAlias = tuple[list[float], bool, int | None, bool, float]


class Shapes:
    def __init__(self, paths: Objects, segments: Array, bounds: Array, frame: Frame) -> None:
        """`bounds` hold what shows of each path, on the page."""
        self._handles, self._ranks = paths.handles, paths.ranks
        self._bounds, self._segments = bounds, segments
        owners, places = children(segments)
        count = len(owners)
        handles = call_each("FPDFPath_GetPathSegment", count, paths.handles[owners], places)
        kinds = call_each("FPDFPathSegment_GetType", count, handles)
        points = read_values("FPDFPathSegment_GetPoint", count, handles, kind=np.float32, values=2)
        points = transform(page_matrices(paths)[:, owners], points)
        points = np.array(frame.place_point(points[0], points[1]))
        self._points = points.clip(bounds[:2, owners], bounds[2:, owners])
        kinds[0] = pdfium.FPDF_SEGMENT_MOVETO
        self._starts = (kinds == pdfium.FPDF_SEGMENT_MOVETO).nonzero()[0]
        self._owners = owners[self._starts]
        # Each point ends an edge that began at the point before, unless it starts a shape.
        steps = np.zeros((2, count))
        steps[:, 1:] = np.abs(points[:, 1:] - points[:, :-1])
        across, down = steps[0], steps[1]
        is_line = kinds == pdfium.FPDF_SEGMENT_LINETO
        self._straight = is_line & (np.minimum(across, down) < _STRAIGHT)
        weighted = (across + down) * np.where(self._straight, -_MAX_ROUNDED, 1.0)
        weighted[self._starts] = 0
        self._boxlike = np.add.reduceat(weighted, self._starts) <= 0

    def __iter__(self) -> Iterator[Shape]:
        handles, owners = self._handles, self._owners.tolist()
        modes = read_values("FPDFPath_GetDrawMode", len(handles), handles, kind=np.int32, values=2)
        filled, stroked = modes.tolist()
        colours, opacities = (
            each.tolist() for each in read_colours("FPDFPageObj_GetFillColor", handles)
        )
        near = np.minimum.reduceat(self._points, self._starts, axis=1)
        far = np.maximum.reduceat(self._points, self._starts, axis=1)
        return zip(
            np.concatenate([near, far]).T.round(2).tolist(),
            self._boxlike.tolist(),
            [colours[path] if filled[path] and opacities[path] else None for path in owners],
            [stroked[path] for path in owners],
            self._ranks[self._owners].tolist(),
            strict=True,
        )

    def _range(self, index: int) -> slice:
        end = self._starts[index + 1] if index + 1 < len(self._starts) else None
        return slice(self._starts[index], end)

    def points(self, index: int) -> Array:
        return self._points[:, self._range(index)]

    def band(self, index: int) -> Box | None:
        """What the shape paints, if its path is one line with a broad pen."""
        path = self._owners.item(index)
        left, top, right, bottom = self._bounds[:, path].tolist()
        broad = min(right - left, bottom - top) > _MIN_BAND
        return Box(left, top, right, bottom) if broad and self._segments[path] == 2 else None

    def straight_edges(self, index: int) -> list[list[float]]:
        """The sides of each, for the shape at an index."""
        points = self._range(index)
        xs, ys = self._points[:, points].round(2).tolist()
        straight = self._straight[points].tolist()
        return [
            [min(x, x0), min(y, y0), max(x, x0), max(y, y0)]
            for x0, y0, x, y, kept in zip(xs, ys, xs[1:], ys[1:], straight[1:], strict=False)
            if kept
        ]
