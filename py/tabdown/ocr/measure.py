"""Measures a line from its ink: the model says only roughly where each character is.

Layout needs what a PDF's fonts would give: the edges of words, the baseline, the size and weight.
"""

import re
import unicodedata
from itertools import pairwise

import numpy as np

from tabdown.ocr.blobs import find_runs
from tabdown.ocr.reading import TextLine, Word
from tabdown.ocr.recognise import Transcript
from tabdown.ocr.steps import Floats, Mask
from tabdown.ocr.strips import INKED, Strip

_TALL = re.compile("[A-Z0-9bdfhklΑ-Ω]")
# In ems, over common faces.
_TALL_HEIGHT, _SMALL_HEIGHT = 0.7, 0.5
_IDEOGRAPH_HEIGHT, _IDEOGRAPH_DROP = 0.92, 0.1
_UNSPOKEN_GAP = 0.9  # parts two words even where the model gave no space
_CHARACTER_REACH = 0.62  # ink further than this from any character was not read
_LEADER_HEIGHT = 0.17  # rows of dots and lines to write on are no thicker, and need no reading
# In characters: how far one of a fixed pitch may seem to stand from its place.
_PITCH_SLACK = 0.2
_MIN_PITCHED = 16
# In heights of the strip: a stem may stand far from its letter's place, but a foot is near it.
_STEM_REACH, _FOOT_REACH = 0.45, 0.2
_MIN_UNDERLINE = 2  # in heights of the strip; blur joins the serifs of a few letters


def measure_line(strip: Strip, transcript: Transcript, points: float) -> TextLine:
    """`points` is the size of a pixel. The transcript has something besides spaces."""
    text = "".join(transcript.text.split())
    shown = np.array([not character.isspace() for character in transcript.text])
    places, spaced = transcript.places[shown], np.append(False, ~shown[:-1])[shown]
    letters = _without_underlines(strip.ink)
    baseline, size = _measure_height(letters, text, places)
    # Two pixels, or one that is dark: a speck of noise is neither.
    inked = (letters * (letters > INKED)).sum(axis=0) > 2 * INKED
    words = [
        Word(word, _round((strip.left + left) * points), _round((strip.left + right) * points))
        for word, left, right in _split_words(text, places, spaced, inked, size)
    ]
    return TextLine(
        words,
        baseline=_round((strip.top + baseline) * points),
        size=_round(size * points),
        stroke=_round(_stroke_width(letters) * points),
        fixed_pitch=_has_fixed_pitch(transcript, size),
        confidence=_round(transcript.confidence),
        missed=_round(_missed_share(strip.ink, places, max(size, 0.8 * len(strip.ink)))),
    )


def _round(value: float) -> float:
    return round(float(value), 2)


def _without_underlines(ink: Floats) -> Floats:
    """They would pass for the baseline, and join the words."""
    runs = find_runs(ink > INKED)
    long = runs.where((runs.lengths > _MIN_UNDERLINE * len(ink)) & (runs.rows > 0.7 * len(ink)))
    letters = ink.copy()
    for row, start, end in zip(*long, strict=True):
        letters[row - 1 :, max(start - len(ink), 0) : end + len(ink)] = 0
    return letters


def _measure_height(ink: Floats, text: str, places: Floats) -> tuple[float, float]:
    """The baseline and the font size, from the letters whose shapes are known to show them."""
    tops, bottoms = _letter_extents(ink, places)
    wide = np.array([unicodedata.east_asian_width(each) == "W" and each.isalpha() for each in text])
    if wide.mean() > 0.25:
        size = float(np.median((bottoms - tops)[wide])) / _IDEOGRAPH_HEIGHT
        return float(np.median(bottoms[wide])) - _IDEOGRAPH_DROP * size, max(size, len(ink) / 2)
    standing = np.array([each.isalnum() and each not in "gjpqyJQ" for each in text])
    if not standing.any():  # Signs alone say nothing: take the strip as one em.
        return 0.8 * len(ink), len(ink)
    baseline = float(np.median(bottoms[standing]))
    tall = np.array([bool(_TALL.match(each)) for each in text])
    shown, height = (tall, _TALL_HEIGHT) if tall.any() else (standing, _SMALL_HEIGHT)
    # Against the feet of its neighbours, since a line may still bend a little.
    nearest = np.searchsorted(places[standing], places[shown])[:, None] + np.arange(-2, 3)
    feet = np.median(bottoms[standing][nearest.clip(0, standing.sum() - 1)], axis=1)
    return baseline, max(float(np.median(feet - tops[shown])) / height, len(ink) / 3)


def _letter_extents(ink: Floats, places: Floats) -> tuple[Floats, Floats]:
    """Where the ink around each place begins and ends, to a fraction of a pixel."""

    def darkest(share: float) -> Floats:
        reach = round(share * len(ink))
        columns = places.astype(np.intp)[:, None] + np.arange(-reach, reach + 1)
        return np.asarray(ink[:, columns.clip(0, ink.shape[1] - 1)].max(axis=2))

    return _first_edge(darkest(_STEM_REACH)), len(ink) - _first_edge(darkest(_FOOT_REACH)[::-1])


def _first_edge(darkest: Floats) -> Floats:
    padded = np.vstack([np.zeros_like(darkest[:1]), darkest])
    rows, each = (darkest > INKED).argmax(axis=0), np.arange(darkest.shape[1])
    before, after = padded[rows, each], padded[rows + 1, each]
    edges: Floats = rows - 0.5 + ((INKED - before) / (after - before).clip(0.01)).clip(0, 1)
    return edges


def _split_words(
    text: str, places: Floats, spaced: Mask, inked: Mask, size: float
) -> list[tuple[str, float, float]]:
    _, starts, ends = find_runs(~inked[None])
    middles, gaps = (starts + ends) / 2, (ends - starts).tolist()
    bounds = np.searchsorted(middles, places).tolist()
    cuts = [(0, 0)]  # a character, and the column where its word's room begins
    for index in range(1, len(text)):
        widths = gaps[bounds[index - 1] : bounds[index]]
        if widths and (spaced[index] or max(widths) > _UNSPOKEN_GAP * size):
            cuts.append((index, int(middles[bounds[index - 1] + widths.index(max(widths))])))
        elif spaced[index]:
            cuts.append((index, int(places[index - 1 : index + 1].mean())))
    words = []
    for (first, start), (last, end) in pairwise([*cuts, (len(text), len(inked))]):
        start = max(start, int(places[first] - size))
        columns = start + np.flatnonzero(inked[start : min(end, int(places[last - 1] + size))])
        left, right = columns[[0, -1]] if len(columns) else places[[first, last - 1]]
        words.append((text[first:last], float(left), float(right) + 1))
    return words


def _stroke_width(ink: Floats) -> float:
    """Area over half the outline."""
    firm = ((ink - 0.25) * 2).clip(0, 1)
    outline = np.hypot(np.diff(firm[1:], axis=1), np.diff(firm[:, 1:], axis=0)).sum()
    return 2 * float(firm.sum()) / max(float(outline), 1)


def _has_fixed_pitch(transcript: Transcript, size: float) -> bool | None:
    """Whether the characters stand evenly, in a line that has narrow ones to show it."""
    text, places = transcript.text, transcript.places
    shown = np.flatnonzero([character != " " for character in text])
    if len(shown) < _MIN_PITCHED or sum(map(text.count, "ijlftr.,:;()' ")) < 3:
        return None
    counts, offsets = shown - shown.mean(), places[shown] - places[shown].mean()
    pitch = float((counts * offsets).sum() / (counts**2).sum())
    error = float(np.sqrt(((offsets - pitch * counts) ** 2).mean()))
    return 0.5 * size < pitch < 0.8 * size and error < _PITCH_SLACK * pitch


def _missed_share(ink: Floats, places: Floats, size: float) -> float:
    """A script that the model lacks comes back as confident blanks, so only the ink can tell."""
    amounts = ((ink > INKED).sum(axis=0) - _LEADER_HEIGHT * size).clip(0)
    columns = np.arange(len(amounts))
    after = np.searchsorted(places, columns).clip(0, len(places) - 1)
    distances = np.minimum(*(np.abs(places[near.clip(0)] - columns) for near in (after - 1, after)))
    return float(amounts[distances > _CHARACTER_REACH * size].sum() / max(amounts.sum(), 1))
