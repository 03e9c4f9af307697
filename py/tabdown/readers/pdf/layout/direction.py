"""Right-to-left scripts. A page of them is mirrored, so that later stages know one direction."""

import re
from dataclasses import fields, replace
from itertools import pairwise

from tabdown.readers.pdf.elements.lines import copy_of
from tabdown.readers.pdf.page import RIGHT_TO_LEFT, Box, Graphics, Page, Span

_BACKWARD = RIGHT_TO_LEFT.pattern
_NUMBER = r"\d+(?:[.,:/٫٬-]\d+)*%?"
_FORWARD_LETTER = re.compile(f"(?!{_BACKWARD})[^\\W\\d_]")
_TOKEN = re.compile(f"{_NUMBER}|(?:(?!\\d){_BACKWARD})+|(?:{_FORWARD_LETTER.pattern})+|\\S")
# Digits run against a mirrored page, but unlike words they carry nothing along with them.
_DIGITS = -2
_OPENING = str.maketrans(")]}»", "([{«")
_CLOSING = str.maketrans("([{«", ")]}»")


def orient(page: Page) -> Page:
    """Split spans where their direction may change, and spell each piece in reading order."""
    text = "".join([span.text for span in page.spans])
    if text.isascii() or not (backward := len(RIGHT_TO_LEFT.findall(text))):
        return page
    mirrored = backward > len(_FORWARD_LETTER.findall(text))
    pieces = [
        span.part(*match.span()) for span in page.spans for match in _TOKEN.finditer(span.text)
    ]
    for piece in pieces:
        piece.edges = None
        if piece.text[0].isdigit():
            piece.flow = _DIGITS * mirrored
        elif RIGHT_TO_LEFT.match(piece.text):
            piece.text, piece.flow = piece.text[::-1], 1 if mirrored else -1
        elif piece.text.isalpha():
            piece.flow = -1 if mirrored else 1
    if not mirrored:
        return replace(page, spans=pieces, two_way=True)
    width = page.width
    for piece in pieces:
        piece.left, piece.right, piece.spaced = width - piece.right, width - piece.left, False
    graphics = Graphics(
        *(
            [_mirror(box, width) for box in getattr(page.graphics, field.name)]
            for field in fields(Graphics)
        )
    )
    turned, described, comments = (
        [label._replace(left=width - label.right, right=width - label.left) for label in labels]
        for labels in (page.turned_text, page.descriptions, page.comments)
    )
    return replace(
        page,
        spans=pieces,
        graphics=graphics,
        turned_text=turned,
        descriptions=described,
        comments=comments,
        doubtful_text=[_mirror(box, width) for box in page.doubtful_text],
        two_way=True,
        mirrored=True,
    )


def _mirror(box: Box, width: float) -> Box:
    return Box(width - box.right, box.top, width - box.left, box.bottom)


def in_reading_order(spans: list[Span]) -> list[Span]:
    """Reverse each stretch of a line that runs against its page, and face brackets inwards."""
    spans = list(map(copy_of, spans))
    start = 0
    while start < len(spans):
        end = start + 1
        if spans[start].flow < 0:
            end = _stretch_end(spans, start)
            stretch = spans[start:end]
            spaces = [stretch[0].spaced, *(span.spaced for span in stretch[:0:-1])]
            spans[start:end] = stretch[::-1]
            for span, spaced in zip(spans[start:end], spaces, strict=True):
                span.spaced = spaced
        start = end
    _face_brackets(spans)
    # A space where the direction changes is often drawn on the wrong side of its word.
    for before, span in pairwise(spans):
        if {before.flow, span.flow} == {1, -1} and min(len(before.text), len(span.text)) > 1:
            span.spaced = True
    return spans


def _stretch_end(spans: list[Span], start: int) -> int:
    end = start + 1
    worded, touching = spans[start].flow != _DIGITS, True
    for index in range(end, len(spans)):
        span = spans[index]
        touching = touching and not span.spaced
        if span.flow > 0 or not (worded or touching):
            break
        if span.flow < 0 and (touching or span.flow != _DIGITS):
            end, worded, touching = index + 1, worded or span.flow != _DIGITS, True
    return end


def _face_brackets(spans: list[Span]) -> None:
    """Files disagree on whether a mirrored bracket is stored as it looks or as it reads."""
    for index, span in enumerate(spans):
        if span.text in "()[]{}«»":
            after = spans[index + 1] if index + 1 < len(spans) else None
            starts_word = after is not None and not after.spaced and after.text[0].isalnum()
            ends_word = index > 0 and not span.spaced
            if starts_word != ends_word:
                span.text = span.text.translate(_OPENING if starts_word else _CLOSING)
