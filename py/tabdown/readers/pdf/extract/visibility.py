"""Finds the glyphs that a reader of the page cannot see.

Dropping visible text is far worse than keeping hidden text. So wherever positions and colours
leave room for doubt, they only name suspects, and a drawing of the page decides.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.boxes import (
    NOTHING,
    enclose_groups,
    intersect,
    is_empty,
    last_under,
    share_inside,
)
from tabdown.readers.pdf.extract.bulk import Array, changes, read_colours
from tabdown.readers.pdf.extract.clips import outside_shapes, read_windows
from tabdown.readers.pdf.extract.glyphs import (
    FIRST_SQUARE,
    HIDDEN,
    MAYBE_HIDDEN,
    PARTED,
    TRANSCRIPT,
    Glyphs,
)
from tabdown.readers.pdf.extract.graphics import PICTURE, WHITE, Artwork
from tabdown.readers.pdf.extract.layers import Layers, may_be_off
from tabdown.readers.pdf.extract.objects import Contents, Objects, read_bounds
from tabdown.readers.pdf.extract.probes import (
    SAME_COLOUR,
    Canvas,
    look_alike,
    may_be_writing,
    switched_off,
)
from tabdown.readers.pdf.page import WIDE_GAP, Box, Label

# In points: smaller type is a smudge at any zoom that people read at.
_MIN_LEGIBLE_SIZE = 1.1
# The share of a glyph that must show for it to be read.
_MIN_SHOWN = 0.4
_WHOLE = 0.9  # the share of its ink that shows of a glyph whose edge is merely grazed
# A picture is a scan over its own text layer if it covers these shares of the page and its text.
_SCAN_AREA, _MOSTLY_UNDER = 0.5, 0.5
# In points: what a probe keeps clear of an edge, where colours blend.
_BLUR = 1.0
_NO_INK = 0.02  # in points: PDFium gives a missing glyph a box of half this height
# In ems: how far the letters of a word may be moved together or apart.
_MAX_KERN = 0.06
_MAX_ICON_LAYERS = 3  # glyphs: maps stack a few to make an icon, which is not worth a drawing
_FILLS = np.array([1, 0, 1, 0, 1, 0, 1, 0], bool)  # by render mode
_STROKES = np.array([0, 1, 1, 0, 0, 1, 1, 0], bool)


class Scene(NamedTuple):
    """What surrounds the glyphs of a page."""

    canvas: Canvas
    contents: Contents
    artwork: Artwork
    runs: Objects  # the text object of each run
    # The text objects with no glyphs. PDFium passes over a copy of text that was just drawn, so
    # the one that shows may be among these.
    copies: Objects
    layers: Layers | None


def mark_unseen(glyphs: Glyphs, scene: Scene) -> Glyphs:
    for rule in RULES:
        glyphs = rule(glyphs, scene)
    return glyphs


def _too_small(glyphs: Glyphs, scene: Scene) -> Glyphs:
    tiny = glyphs.runs.sizes <= _MIN_LEGIBLE_SIZE
    return glyphs.flagged(tiny[glyphs.owners], HIDDEN) if tiny.any() else glyphs


def _cut_off(glyphs: Glyphs, scene: Scene) -> Glyphs:
    """By the edge of the page or by a clip."""
    boxes, (width, height) = glyphs.boxes, scene.canvas.size
    clips = read_windows(scene.runs, scene.contents)
    if clips is None and boxes.min() >= 0 and boxes[2].max() <= width and boxes[3].max() <= height:
        return glyphs
    windows = np.array([[0], [0], [width], [height]]).repeat(len(scene.runs.handles), axis=1)
    if clips is not None:
        windows = intersect(windows, np.array(glyphs.frame.place(*clips)))
    windows = windows[:, glyphs.owners]
    if (boxes[:2] < windows[:2]).any() or (boxes[2:] > windows[2:]).any():
        glyphs = _cut_between_words(glyphs, _are_outside(glyphs, windows, scene), windows[2])
    return glyphs if clips is None else _cut_off_by_a_shape(glyphs, scene)


def _are_outside(glyphs: Glyphs, windows: Array, scene: Scene) -> Array:
    """The font's box keeps the dots of a line that is half cut; ink keeps a sign of a tall font."""
    outside = share_inside(glyphs.boxes, windows) < _MIN_SHOWN
    if len(chosen := outside.nonzero()[0]):
        outside[chosen] = share_inside(glyphs.read_ink(chosen), windows[:, chosen]) < _WHOLE
        outside[chosen] &= ~_shown_by_copy(glyphs, chosen, scene)
    return outside


def _cut_off_by_a_shape(glyphs: Glyphs, scene: Scene) -> Glyphs:
    """As in the corners of a figure that is cropped to a circle."""
    chosen = _unhidden(glyphs, outside_shapes(scene.runs, scene.contents, glyphs))
    if not len(chosen):
        return glyphs
    chosen = chosen[_FILLS[glyphs.runs.modes[glyphs.owners[chosen]]]]
    return _hide_if_traceless(glyphs, chosen, glyphs.read_ink(chosen), scene)


def _cut_between_words(glyphs: Glyphs, outside: Array, edges: Array) -> Glyphs:
    """A word or number that mostly shows stays whole, squeezed in before the edge that cuts it."""
    ems = glyphs.runs.sizes[glyphs.owners]
    upright = glyphs.runs.turns[glyphs.owners] == glyphs.frame.turns
    overflows = upright & (glyphs.rights > edges + _BLUR)
    # A word may go on under another clip: flattened artwork is drawn in tiles.
    firsts = changes(glyphs.baselines)
    firsts[1:] |= np.abs(glyphs.lefts[1:] - glyphs.rights[:-1]) > _MAX_KERN * ems[1:]
    next_cell = np.append(False, overflows[:-1]) & changes(edges)
    (starts,) = firsts.nonzero()
    words, lengths = firsts.cumsum() - 1, np.diff(starts, append=len(firsts))
    shown = (np.add.reduceat(~outside, starts, dtype=np.intp) * 2 >= lengths)[words]
    limits = np.where(shown & overflows[starts + lengths - 1][words] & outside, edges, np.inf)
    lefts, rights = np.minimum(glyphs.lefts, limits), np.minimum(glyphs.rights, limits)
    glyphs = glyphs._replace(lefts=lefts.round(2), rights=rights.round(2))
    return glyphs.flagged(outside & ~shown, HIDDEN).flagged(next_cell & firsts, PARTED)


def _shown_by_copy(glyphs: Glyphs, chosen: Array, scene: Scene) -> Array:
    shown = read_bounds(scene.copies)
    if (windows := read_windows(scene.copies, scene.contents)) is not None:
        shown = intersect(shown, windows)
    layers = glyphs.frame.boxes(shown[:, ~is_empty(shown)])
    found: Array = last_under(glyphs.boxes[:, chosen], layers, scene.canvas.size) != NOTHING
    return found


def _unpainted(glyphs: Glyphs, scene: Scene) -> Glyphs:
    """Unpainted text stays where it spells out a scan, or letters that are drawn as shapes."""
    runs = glyphs.runs
    if not runs.modes.any() and runs.opacities.all():
        return glyphs
    painted = _FILLS[runs.modes] & (runs.opacities > 0)
    (stroked,) = (_STROKES[runs.modes] & ~painted).nonzero()
    painted[stroked] = read_colours("FPDFPageObj_GetStrokeColor", runs.objects[stroked])[1] > 0
    # Text that clips shows whatever is painted through it.
    stencils = runs.modes >= pdfium.FPDF_TEXTRENDERMODE_FILL_CLIP
    stencils &= scene.runs.ranks < scene.contents.shapes.ranks.max(initial=-1)
    chosen = _unhidden(glyphs, stencils[glyphs.owners])
    glyphs = _hide_if_flat(glyphs.flagged(chosen, TRANSCRIPT), chosen, scene)
    chosen = _unhidden(glyphs, ~(painted | stencils)[glyphs.owners])
    glyphs, pictures = glyphs.flagged(chosen, TRANSCRIPT), scene.artwork.graphics.images
    if not len(chosen) or (pictures and not painted.any()):
        return glyphs
    if 2 * len(chosen) > len(glyphs.codes):  # as on a scan with a stamp, which is slow to draw
        on_picture = last_under(glyphs.boxes[:, chosen], pictures, scene.canvas.size) != NOTHING
        chosen = chosen[~_mostly(on_picture, glyphs, chosen)]
    boxes = glyphs.boxes[:, chosen]
    with switched_off(scene.runs.handles):
        blank = scene.canvas.are_flat(boxes)
    last = chosen[last_under(boxes, boxes.T.tolist(), scene.canvas.size)]
    repeated = (last != chosen) & (glyphs.codes[last] == glyphs.codes[chosen])
    return glyphs.flagged(chosen[_mostly(blank | repeated, glyphs, chosen)], HIDDEN)


def _on_hidden_layer(glyphs: Glyphs, scene: Scene) -> Glyphs:
    if not scene.layers:
        return glyphs
    doubted = may_be_off(scene.layers, scene.runs, scene.contents)[glyphs.owners]
    (chosen,) = (doubted & (glyphs.flags & (HIDDEN | TRANSCRIPT) == 0)).nonzero()
    return _hide_if_traceless(glyphs, chosen, glyphs.read_ink(chosen), scene)


def _covered_or_camouflaged(glyphs: Glyphs, scene: Scene) -> Glyphs:
    """Both depend on the last thing that is painted where a glyph stands."""
    fills, runs, owners = scene.artwork.fills, glyphs.runs, glyphs.owners
    if not fills and not _alike(runs.colours, WHITE).any():
        return glyphs
    boxes = [fill.box for fill in fills]
    tops = last_under(glyphs.boxes, boxes, scene.canvas.size)
    # NOTHING is the last index, which is the paper's.
    colours = np.array([*(fill.colour for fill in fills), WHITE])[tops]
    above = np.array([*(fill.rank for fill in fills), -1])[tops] > scene.runs.ranks[owners]
    plain = glyphs.flags & (HIDDEN | TRANSCRIPT) == 0
    same = plain & ~above & (colours != PICTURE) & _alike(runs.colours[owners], colours)
    if same.any():
        glyphs = _hide_among_text(_hide_if_flat(glyphs, same.nonzero()[0], scene), same, scene)
    (chosen,) = (plain & above).nonzero()
    if not len(chosen):
        return glyphs
    covers, ink = np.array(boxes).T[:, tops[chosen]], glyphs.read_ink(chosen)
    shares = np.minimum(share_inside(ink, covers), share_inside(glyphs.boxes[:, chosen], covers))
    covered, by_picture = shares > 1 - _MIN_SHOWN, colours[chosen] == PICTURE
    small = np.prod(covers[2:] - covers[:2], axis=0) < _SCAN_AREA * np.prod(scene.canvas.size)
    is_transcript = (covered & by_picture & ~small).sum() > _MOSTLY_UNDER * plain.sum()
    glyphs = _under_pictures(glyphs, chosen[covered & by_picture & (small | ~is_transcript)], scene)
    boxed = covered & ~by_picture
    beneath = intersect(ink, covers + np.array([[_BLUR], [_BLUR], [-_BLUR], [-_BLUR]]))
    return _hide_if_traceless(glyphs, chosen[boxed], beneath[:, boxed], scene)


def _under_pictures(glyphs: Glyphs, chosen: Array, scene: Scene) -> Glyphs:
    """A picture may show the very words that it covers, in their place or as a scan does."""
    if not len(chosen):
        return glyphs
    glyphs, canvas = _hide_if_flat(glyphs, chosen, scene), scene.canvas
    chosen = chosen[glyphs.flags[chosen] & HIDDEN == 0]
    if not len(chosen):
        return glyphs
    starts = _find_groups(glyphs, chosen)
    boxes = enclose_groups(glyphs.boxes[:, chosen], starts)
    shown, shapes = canvas.patches(boxes), scene.contents.shapes
    with switched_off(shapes.handles[shapes.kinds == pdfium.FPDF_PAGEOBJ_IMAGE]):
        gone = ~np.array(list(map(look_alike, shown, canvas.patches(boxes))))
    if gone.any():  # A picture may let the text show through.
        gone[gone] = canvas.show_nothing_of(scene.runs.handles, boxes[:, gone])
    written = np.array(list(map(may_be_writing, shown)))
    flags = np.where(gone, np.where(written, MAYBE_HIDDEN, HIDDEN), 0)
    flags = flags.repeat(np.diff(starts, append=len(chosen)))
    for flag in (HIDDEN, MAYBE_HIDDEN):
        glyphs = glyphs.flagged(chosen[flags == flag], flag)
    return glyphs


RULES: tuple[Callable[[Glyphs, Scene], Glyphs], ...] = (
    _too_small,
    _cut_off,
    _unpainted,
    _on_hidden_layer,
    _covered_or_camouflaged,
)


def _unhidden(glyphs: Glyphs, marks: Array) -> Array:
    chosen: Array = (marks & (glyphs.flags & HIDDEN == 0)).nonzero()[0]
    return chosen


def _hide_among_text(glyphs: Glyphs, suspects: Array, scene: Scene) -> Glyphs:
    """Where other text is printed in the same place, that place is not flat."""
    chosen = _unhidden(glyphs, suspects)
    layers = glyphs.boxes[:, chosen].T.tolist()
    met = last_under(glyphs.boxes[:, _unhidden(glyphs, ~suspects)], layers, scene.canvas.size)
    if (met == NOTHING).all():
        return glyphs
    groups = _find_groups(glyphs, chosen).searchsorted(np.arange(len(chosen)), "right")
    crossed = np.bincount(groups[met[met != NOTHING]], minlength=groups[-1] + 1)
    chosen = chosen[crossed[groups] > _MAX_ICON_LAYERS]
    if not len(chosen):
        return glyphs
    traceless = _hide_if_traceless(glyphs, chosen, glyphs.read_ink(chosen), scene).flags & HIDDEN
    return glyphs.flagged(chosen[_mostly(traceless[chosen] > 0, glyphs, chosen)], HIDDEN)


def _hide_if_traceless(glyphs: Glyphs, chosen: Array, ink: Array, scene: Scene) -> Glyphs:
    """Hides the glyphs without which the page looks the same."""
    drawn = _are_drawn(ink)
    glyphs, chosen, ink = _doubt_undrawn(glyphs, chosen[~drawn]), chosen[drawn], ink[:, drawn]
    if not len(chosen):
        return glyphs
    handles = np.concatenate([glyphs.runs.objects[glyphs.owners[chosen]], scene.copies.handles])
    return glyphs.flagged(chosen[scene.canvas.show_nothing_of(handles, ink)], HIDDEN)


def _hide_if_flat(glyphs: Glyphs, chosen: Array, scene: Scene) -> Glyphs:
    """Hides each stretch of a line in whose place the page has a single colour."""
    if not len(chosen):
        return glyphs
    ink = glyphs.read_ink(chosen)
    # With nothing beside it, the box of a dash or a square would be all ink.
    flat = scene.canvas.are_flat(ink + np.array([[-_BLUR], [0], [_BLUR], [0]]))
    drawn = _are_drawn(ink)
    glyphs = _doubt_undrawn(glyphs, chosen[flat & ~drawn])
    return glyphs.flagged(chosen[_mostly(flat & drawn, glyphs, chosen)], HIDDEN)


def _doubt_undrawn(glyphs: Glyphs, undrawn: Array) -> Glyphs:
    return glyphs.flagged(undrawn[glyphs.codes[undrawn] >= FIRST_SQUARE], MAYBE_HIDDEN)


def doubt_unseen(glyphs: Glyphs) -> list[Label]:
    """The text that stays though something may hide it, or though it is never painted."""
    (unpainted,) = (glyphs.flags & (HIDDEN | TRANSCRIPT) == TRANSCRIPT).nonzero()
    if 2 * len(unpainted) > len(glyphs.codes):
        box = enclose_groups(glyphs.boxes[:, unpainted], np.zeros(1, np.intp))[:, 0].tolist()
        return [Label("Another program read this text off a picture.", *Box(*box))]
    (chosen,) = (glyphs.flags & (HIDDEN | MAYBE_HIDDEN) == MAYBE_HIDDEN).nonzero()
    if not len(chosen):
        return []
    boxes = enclose_groups(glyphs.boxes[:, chosen], _find_groups(glyphs, chosen))
    return [Label("This text may be hidden on the page.", *Box(*box)) for box in boxes.T.tolist()]


def _are_drawn(ink: Array) -> Array:
    """A glyph that neither the file nor PDFium has leaves no trace here, yet a viewer shows it."""
    drawn: Array = (ink[2:] - ink[:2]).min(axis=0) > _NO_INK
    return drawn


def _find_groups(glyphs: Glyphs, chosen: Array) -> Array:
    """Where among the chosen glyphs each stretch of a line starts."""
    apart = changes(chosen - np.arange(len(chosen)), glyphs.baselines[chosen])
    gaps = np.abs(glyphs.lefts[chosen[1:]] - glyphs.rights[chosen[:-1]])
    apart[1:] |= gaps > WIDE_GAP * glyphs.runs.sizes[glyphs.owners[chosen[1:]]]
    starts: Array = apart.nonzero()[0]
    return starts


def _mostly(marks: Array, glyphs: Glyphs, chosen: Array) -> Array:
    """For each chosen glyph, whether most of its stretch of a line is marked."""
    starts = _find_groups(glyphs, chosen)
    votes = np.add.reduceat(np.where(marks, 1, -1), starts)
    return (votes > 0).repeat(np.diff(starts, append=len(chosen)))


def _alike(colours: Array, others: Array | int) -> Array:
    alike = np.abs((colours >> 16) - (others >> 16)) <= SAME_COLOUR
    for shift in (8, 0) if alike.any() else ():
        alike &= np.abs((colours >> shift & 255) - (others >> shift & 255)) <= SAME_COLOUR
    return alike
