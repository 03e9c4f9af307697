"""Finds the rules of tables and forms on a level page, and lifts them off it."""

import numpy as np

from tabdown.ocr.blobs import connect, find_runs
from tabdown.ocr.steps import Grey, Indices, Sides

_ALONG = 4  # pixels that are averaged along a rule, to tell it from noise
# Paper is looked for to either side: in pixels at the least, and else in thicknesses of a core.
_MIN_ASIDE, _ASIDE = 4, 0.22
_MIN_CONTRAST = 14  # in grey levels
# In thicknesses of a core: a rule is longer than any letter's stroke.
_MIN_LENGTH = 3


def lift_rules(page: Grey, text_boxes: list[Sides], thickness: float) -> list[Sides]:
    """Paints the rules out of `page`, since the recogniser would read them as letters."""
    boxes = np.array(text_boxes).reshape(-1, 4)
    shortest, aside = _MIN_LENGTH * thickness, max(round(_ASIDE * thickness), _MIN_ASIDE)
    horizontals = [
        rule for rule in _find_level_strokes(page, shortest, aside) if not _in_text(rule, boxes)
    ]
    verticals = [
        rule
        for rule in _find_level_strokes(page.T, shortest / 2, aside)
        if (
            rule[2] - rule[0] > shortest + 2 * _ALONG and not _in_text(rule, boxes[:, [1, 0, 3, 2]])
        )
        or _joins_rules(rule, horizontals, aside)
    ]
    for picture, found in ((page, horizontals), (page.T, verticals)):
        for left, top, right, bottom in found:
            if bottom - top <= 3 * aside:
                first, last = top - aside // 2 - 1, min(bottom + aside // 2, len(picture) - 1)
                above, below = picture[[first, last], left:right]
                # What crosses the rule is dark on both sides of it, and stays.
                picture[first:last, left:right] = np.maximum(above, below)
    return [
        *(
            (left, (top + end) // 2, right, (top + end) // 2)
            for left, top, right, end in horizontals
        ),
        *(
            ((left + end) // 2, top, (left + end) // 2, bottom)
            for top, left, bottom, end in verticals
        ),
    ]


def _find_level_strokes(page: Grey, shortest: float, aside: int) -> list[Sides]:
    count = page.shape[1] // _ALONG
    sums = np.zeros((len(page), count), np.int16)
    for offset in range(_ALONG):
        sums += page[:, offset : count * _ALONG : _ALONG]
    paper = np.minimum(sums[: -2 * aside], sums[2 * aside :])
    dark = paper - sums[aside:-aside] > _MIN_CONTRAST * _ALONG
    dark[1:] |= dark[:-1]  # so that a rule that is not quite level stays in one piece
    runs = find_runs(dark)
    rules = []
    for rule in connect(runs.where(runs.lengths * _ALONG >= shortest)):
        left, top, right, bottom = rule.box
        # It stopped short at a rule that it meets, since there was no paper beside it.
        rules.append(
            (max(left - 1, 0) * _ALONG, top + aside, (right + 1) * _ALONG, bottom + aside - 1)
        )
    return rules


def _in_text(stroke: Sides, text_boxes: Indices) -> bool:
    left, top, right, bottom = stroke
    starts, ends = (left + 2 * _ALONG, top), (right - 2 * _ALONG, bottom)
    return bool(((text_boxes[:, :2] <= starts) & (text_boxes[:, 2:] >= ends)).all(axis=1).any())


def _joins_rules(upright: Sides, horizontals: list[Sides], slack: int) -> bool:
    """As the side of one cell does, and no letter. `upright` has its axes swapped."""
    top, left, bottom, _ = upright
    levels = [(rule[1] + rule[3]) / 2 for rule in horizontals if rule[0] <= left <= rule[2]]
    return all(
        any(abs(level - end) <= slack + _ALONG / 2 for level in levels)
        for end in (top + _ALONG, bottom - _ALONG)
    )
