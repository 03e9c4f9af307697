"""Sorts what a page draws into rules, shades, dots, drawings and images."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import Array, call_each, children, read_colours, read_values
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.objects import (
    Objects,
    list_objects,
    page_matrices,
    read_bounds,
    transform,
)
from tabdown.readers.pdf.page import Box, Graphics

WHITE = 0xFFFFFF
# In points.
_MAX_RULE_THICKNESS = 3.2
_MIN_RULE_LENGTH = 2.4
_DOT_SIZES = (1.8, 8)
_SAME_DRAWING = 40
_HAIRLINE = 1.0
_STRAIGHT = 0.6
# A grid drawn as one path stays below the first, and a page of tables below the others.
# What lies beyond is a map or a plot, and counts as a drawing.
_MAX_PATH_SEGMENTS = 4_000
_MAX_PAGE_SEGMENTS = 12_000
_MAX_SHAPES = 12_000
_MAX_DRAWINGS = 20


class Fill(NamedTuple):
    box: Box
    colour: int


def read_graphics(page: int, count: int, frame: Frame) -> tuple[Graphics, list[Fill]]:
    """The page's graphics, and its filled rectangles from back to front."""
    graphics = Graphics()
    objects = list_objects(page, count)
    if not len(objects.handles):
        return graphics, []
    bounds = np.array(frame.place(*read_bounds(objects)))
    paths = objects.kinds == pdfium.FPDF_PAGEOBJ_PATH
    graphics.images = _boxes(bounds[:, objects.kinds == pdfium.FPDF_PAGEOBJ_IMAGE])
    width, height = bounds[2] - bounds[0], bounds[3] - bounds[1]
    long = np.maximum(width, height)
    # Most paths are rules, whose bounds say all there is to know.
    short = np.minimum(width, height)
    thin = paths & (short <= _MAX_RULE_THICKNESS) & ((long > _DOT_SIZES[1]) | (short < _HAIRLINE))
    _add_rules(graphics, bounds[:, thin])
    shapes = paths & ~thin & (long > _DOT_SIZES[0])
    if not shapes.any():
        return graphics, []
    objects, bounds, long = objects.select(shapes), bounds[:, shapes], long[shapes]
    segments = call_each("FPDFPath_CountSegments", len(objects.handles), objects.handles)
    simple = (segments > 0) & (segments <= _MAX_PATH_SEGMENTS)
    if segments[simple].sum() > _MAX_PAGE_SEGMENTS:
        simple &= (segments <= 5) & (long > _DOT_SIZES[1])
        simple &= simple.cumsum() <= _MAX_SHAPES
    fills: list[Fill] = []
    if simple.any():
        fills = _add_paths(graphics, objects.select(simple), segments[simple], frame)
    if not simple.all():
        graphics.drawings += _boxes(_merge_neighbours(bounds[:, ~simple]))
    return graphics, fills


def _merge_neighbours(sides: Array) -> Array:
    """Of the many strokes of a drawing, make one box for each few that follow each other."""
    if sides.shape[1] <= _MAX_DRAWINGS:
        return sides
    left, top, right, bottom = sides
    reach = _SAME_DRAWING
    apart = np.ones(len(left), bool)
    apart[1:] = (left[1:] > right[:-1] + reach) | (right[1:] < left[:-1] - reach)
    apart[1:] |= (top[1:] > bottom[:-1] + reach) | (bottom[1:] < top[:-1] - reach)
    starts = np.flatnonzero(apart)
    near = np.minimum.reduceat(sides[:2], starts, axis=1)
    return np.concatenate([near, np.maximum.reduceat(sides[2:], starts, axis=1)])


def _add_paths(graphics: Graphics, paths: Objects, segments: Array, frame: Frame) -> list[Fill]:
    handles = paths.handles
    modes = read_values("FPDFPath_GetDrawMode", len(handles), handles, kind=np.int32, values=2)
    colours, opacities = read_colours("FPDFPageObj_GetFillColor", handles)
    owners, x, y, kinds = _read_points(paths, segments, frame)
    moves = kinds == pdfium.FPDF_SEGMENT_MOVETO
    moves[0] = True
    starts = np.flatnonzero(moves)
    # Each point ends an edge that began at the point before, unless it starts a shape.
    x0, y0 = np.append(x[0], x[:-1]), np.append(y[0], y[:-1])
    across, down = np.abs(x - x0), np.abs(y - y0)
    straight = (kinds == pdfium.FPDF_SEGMENT_LINETO) & (np.minimum(across, down) < _STRAIGHT)
    slanted = ~moves & ~straight
    shapes = np.array(
        [reducer.reduceat(side, starts) for reducer in (np.minimum, np.maximum) for side in (x, y)]
    )
    width, height = shapes[2] - shapes[0], shapes[3] - shapes[1]
    short, long = np.minimum(width, height), np.maximum(width, height)
    own = owners[starts]
    filled, stroked = (modes[0] != 0)[own] & (opacities[own] > 0), (modes[1] != 0)[own]
    inked = stroked | (filled & (colours[own] != WHITE))
    # A box with rounded corners is still mostly straight edges.
    lengths = across + down
    boxlike = np.add.reduceat(lengths * slanted, starts) <= 0.2 * np.add.reduceat(
        lengths * straight, starts
    )
    dots = (short > _DOT_SIZES[0]) & (long < _DOT_SIZES[1]) & (long < 1.25 * short)
    thin = (short <= _MAX_RULE_THICKNESS) & ~dots
    areas = filled & boxlike & ~thin & ~dots
    graphics.dots = _boxes(shapes[:, dots & inked])
    graphics.drawings += _boxes(_merge_neighbours(shapes[:, ~boxlike & ~thin & ~dots]))
    graphics.shades = _boxes(shapes[:, areas & (colours[own] != WHITE)])
    outlined = (stroked & boxlike & ~thin & ~dots)[moves.cumsum() - 1] & straight & ~moves
    edges = np.array([np.minimum(x, x0), np.minimum(y, y0), np.maximum(x, x0), np.maximum(y, y0)])
    _add_rules(graphics, np.concatenate([shapes[:, thin & inked], edges[:, outlined]], axis=1))
    return list(map(Fill, _boxes(shapes[:, areas]), colours[own[areas]].tolist()))


def _read_points(paths: Objects, segments: Array, frame: Frame) -> tuple[Array, ...]:
    """For each point of the paths: its path, its place on the page and its kind."""
    owners, places = children(segments)
    count = len(owners)
    points = call_each("FPDFPath_GetPathSegment", count, paths.handles[owners], places)
    x, y = read_values("FPDFPathSegment_GetPoint", count, points, kind=np.float32, values=2)
    x, y = transform(page_matrices(paths.handles, paths.outer)[:, owners], x, y)
    x, y, _, _ = frame.place(x, y, x, y)
    return owners, x, y, call_each("FPDFPathSegment_GetType", count, points)


def _add_rules(graphics: Graphics, rules: Array) -> None:
    if not rules.shape[1]:
        return
    left, top, right, bottom = rules
    width, height = right - left, bottom - top
    x, y = (left + right) / 2, (top + bottom) / 2
    lying = (width >= height) & (width >= _MIN_RULE_LENGTH)
    standing = (height > width) & (height >= _MIN_RULE_LENGTH)
    graphics.horizontals += _boxes(np.array([left, y, right, y])[:, lying])
    graphics.verticals += _boxes(np.array([x, top, x, bottom])[:, standing])


def _boxes(sides: Array) -> list[Box]:
    if not sides.shape[1]:
        return []
    return list(map(Box._make, sides.T[:_MAX_SHAPES].round(2).tolist()))
