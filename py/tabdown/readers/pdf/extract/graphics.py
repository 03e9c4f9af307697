"""Sorts what a page draws into rules, shades, dots, drawings and images.

Most pages draw a handful of things, which Python sorts in less time than numpy takes to start.
"""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import call_each
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.objects import Objects, read_bounds
from tabdown.readers.pdf.extract.paths import Shapes
from tabdown.readers.pdf.page import Box, Graphics

WHITE = 0xFFFFFF
# In points.
_MAX_RULE_THICKNESS = 3.2
_MIN_RULE_LENGTH = 2.4
_MIN_DOT, _MAX_DOT = 1.8, 8
_SAME_DRAWING = 40
_HAIRLINE = 1.0
# A grid drawn as one path stays below the first, and a page of tables below the others.
# What lies beyond is a map or a plot, and counts as a drawing.
_MAX_PATH_SEGMENTS = 4_000
_MAX_PAGE_SEGMENTS = 12_000
_MAX_PAGE_PATHS = 600  # besides its rules; large rectangles are still read
_MAX_SHAPES = 12_000
_MAX_DRAWINGS = 20

_Sides = list[float]


class Fill(NamedTuple):
    box: Box
    colour: int


def read_graphics(objects: Objects, frame: Frame) -> tuple[Graphics, list[Fill]]:
    """The page's graphics, and its filled rectangles from back to front."""
    graphics = Graphics()
    if not len(objects.handles):
        return graphics, []
    bounds = frame.boxes(read_bounds(objects))
    others = []
    for index, kind in enumerate(objects.kinds.tolist()):
        left, top, right, bottom = bounds[index]
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            width, height = right - left, bottom - top
            short, long = (width, height) if width < height else (height, width)
            # Most paths are rules, whose bounds say all there is to know.
            if short <= _MAX_RULE_THICKNESS and (long > _MAX_DOT or short < _HAIRLINE):
                _add_rule(graphics, left, top, right, bottom)
            elif long > _MIN_DOT:
                others.append(index)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            graphics.images.append(Box(left, top, right, bottom))
    fills = []
    if others:
        paths = objects.select(np.array(others))
        fills = _add_paths(graphics, paths, [bounds[index] for index in others], frame)
    for boxes in (graphics.horizontals, graphics.verticals, graphics.drawings, graphics.images):
        del boxes[_MAX_SHAPES:]
    return graphics, fills


def _add_paths(graphics: Graphics, paths: Objects, boxes: list[_Sides], frame: Frame) -> list[Fill]:
    segments = call_each("FPDFPath_CountSegments", len(boxes), paths.handles)
    simple = (segments > 0) & (segments <= _MAX_PATH_SEGMENTS)
    if len(boxes) > _MAX_PAGE_PATHS or segments[simple].sum() > _MAX_PAGE_SEGMENTS:
        large = [max(right - left, bottom - top) > _MAX_DOT for left, top, right, bottom in boxes]
        simple &= (segments <= 5) & large
        simple &= simple.cumsum() <= _MAX_SHAPES
    chosen = simple.nonzero()[0]
    fills = []
    if len(chosen):
        fills = _add_shapes(graphics, Shapes(paths.select(chosen), segments[chosen], frame))
    if len(chosen) < len(boxes):
        graphics.drawings += _merge_neighbours([boxes[n] for n in (~simple).nonzero()[0].tolist()])
    return fills


def _add_shapes(graphics: Graphics, shapes: Shapes) -> list[Fill]:
    fills, strokes = [], []
    for index, (sides, boxlike, fill, stroked) in enumerate(shapes):
        left, top, right, bottom = sides
        width, height = right - left, bottom - top
        short, long = (width, height) if width < height else (height, width)
        coloured = fill is not None and fill != WHITE
        if short > _MIN_DOT and long < _MAX_DOT and long < 1.25 * short:
            if stroked or coloured:
                graphics.dots.append(Box(*sides))
        elif short <= _MAX_RULE_THICKNESS:
            if stroked or coloured:
                _add_rule(graphics, left, top, right, bottom)
        elif not boxlike:
            strokes.append(sides)
        else:
            if fill is not None:
                fills.append(Fill(Box(*sides), fill))
            if coloured:
                graphics.shades.append(fills[-1].box)
            for edge in shapes.straight_edges(index) if stroked else ():
                _add_rule(graphics, *edge)
    graphics.drawings += _merge_neighbours(strokes)
    return fills


def _add_rule(graphics: Graphics, left: float, top: float, right: float, bottom: float) -> None:
    width, height = right - left, bottom - top
    if width >= height:
        if width >= _MIN_RULE_LENGTH:
            graphics.horizontals.append(Box(left, top + height / 2, right, top + height / 2))
    elif height >= _MIN_RULE_LENGTH:
        graphics.verticals.append(Box(left + width / 2, top, left + width / 2, bottom))


def _merge_neighbours(strokes: list[_Sides]) -> list[Box]:
    """Of the many strokes of a drawing, make one box for each few that follow each other."""
    if len(strokes) <= _MAX_DRAWINGS:
        return list(map(Box._make, strokes))
    sides = np.array(strokes)
    near, far = sides[:, :2], sides[:, 2:]
    gaps = np.maximum(near[1:] - far[:-1], near[:-1] - far[1:]).max(axis=1)
    starts = np.append(0, np.flatnonzero(gaps > _SAME_DRAWING) + 1)
    merged = np.hstack([np.minimum.reduceat(near, starts), np.maximum.reduceat(far, starts)])
    return list(map(Box._make, merged.tolist()))
