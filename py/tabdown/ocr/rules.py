"""Finds the rules of tables and forms on a level page, and lifts them off it."""

import numpy as np

from tabdown.ocr.blobs import connect, find_runs
from tabdown.ocr.steps import Grey, Indices, Sides

# In pixels. Averaging along a rule tells it from noise, and paper is looked for to either side.
_ALONG, _ASIDE = 4, 4
_MIN_CONTRAST = 14  # in grey levels
# In thicknesses of a core: a rule is longer than any letter's stroke.
_MIN_LENGTH = 3


def lift_rules(page: Grey, text_boxes: list[Sides], thickness: float) -> list[Sides]:
    """Paints the rules out of `page`, since the recogniser would read them as letters."""
    boxes = np.array(text_boxes).reshape(-1, 4)
    shortest = _MIN_LENGTH * thickness
    horizontals = _find_level_rules(page, boxes, shortest)
    verticals = _find_level_rules(page.T, boxes[:, [1, 0, 3, 2]], shortest)
    for picture, found in ((page, horizontals), (page.T, verticals)):
        for left, top, right, bottom in found:
            if bottom - top <= 2 * _ASIDE:
                above, below = picture[[top - 2, bottom + 1], left:right]
                # What crosses the rule is dark on both sides of it, and stays.
                picture[top - 1 : bottom + 1, left:right] = np.maximum(above, below)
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


def _find_level_rules(page: Grey, text_boxes: Indices, shortest: float) -> list[Sides]:
    count = page.shape[1] // _ALONG
    sums = np.zeros((len(page), count), np.int16)
    for offset in range(_ALONG):
        sums += page[:, offset : count * _ALONG : _ALONG]
    paper = np.minimum(sums[: -2 * _ASIDE], sums[2 * _ASIDE :])
    dark = paper - sums[_ASIDE:-_ASIDE] > _MIN_CONTRAST * _ALONG
    dark[1:] |= dark[:-1]  # so that a rule that is not quite level stays in one piece
    runs = find_runs(dark)
    rules = []
    for rule in connect(runs.where(runs.lengths * _ALONG >= shortest)):
        left, top, right, bottom = rule.box
        # It stopped short at a rule that it meets, since there was no paper beside it.
        box = max(left - 1, 0) * _ALONG, top + _ASIDE, (right + 1) * _ALONG, bottom + _ASIDE - 1
        inner = (left + 1) * _ALONG, box[1], (right - 1) * _ALONG, box[3]
        in_text = ((text_boxes[:, :2] <= inner[:2]) & (text_boxes[:, 2:] >= inner[2:])).all(axis=1)
        if not in_text.any():
            rules.append(box)
    return rules
