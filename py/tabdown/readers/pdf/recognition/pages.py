"""Puts recognised pages in the place of scanned ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tabdown.notices import Notice, Omission
from tabdown.ocr.doubts import doubt_notices, sort_out
from tabdown.ocr.native import load_runtime
from tabdown.ocr.page import read_scan
from tabdown.ocr.reading import Reading
from tabdown.ocr.scans import Scan
from tabdown.options import Options, Progress
from tabdown.readers.pdf.page import Box, Label, Page, turn_box
from tabdown.readers.pdf.recognition.typeset import typeset


class Recognition(NamedTuple):
    pages: list[Page]
    notices: list[Notice]
    omissions: list[Omission]


def recognise(
    pages: list[Page], scan: Callable[[int], Scan], options: Options, progress: Progress
) -> Recognition:
    """Pages that have no reading, as after Cancel, stay as they are and keep their notice."""
    wanted = [page.number for page in pages if page.scanned or page.garbled]
    readings = [options.readings[number] for number in wanted if number in options.readings]
    if options.ocr:
        missing = [number for number in wanted if number not in options.readings]
        readings += _read(missing, scan, options, progress)
    verdicts = [sort_out(reading) for reading in readings]
    digital = [page for page in pages if not (page.scanned or page.garbled)]
    recognised = {page.number: page for page in typeset(verdicts, digital)}
    return Recognition(
        [
            _merge(page, recognised[page.number]) if page.number in recognised else page
            for page in pages
        ],
        doubt_notices(verdicts),
        [omission for verdict in verdicts for omission in verdict.omissions],
    )


def _merge(old: Page, new: Page) -> Page:
    """What was typed over the scan joins what was recognised on it."""
    turns = (new.turns - old.turns) % 4

    def turned(labels: list[Label]) -> list[Label]:
        return [
            label._replace(turns=(label.turns + turns) % 4, **box._asdict())
            for label in labels
            for box in [Box(*turn_box(label[1:5], turns, old.width, old.height))]
        ]

    page = replace(
        new, bookmarks=old.bookmarks, omissions=old.omissions, comments=turned(old.comments)
    )
    if not old.typed_over:
        return page
    level, askew = ([], old.spans) if turns else (old.spans, [])
    labels = [Label(s.text, s.left, s.top, s.right, s.bottom, spans=(s,)) for s in askew]
    return replace(
        page,
        spans=new.spans + level,
        turned_text=new.turned_text + turned(labels + old.turned_text),
        descriptions=turned([each for each in old.descriptions if not each.describes_picture]),
        raw_text=f"{new.raw_text}\n{old.raw_text}".strip(),
    )


def _read(
    numbers: list[int], scan: Callable[[int], Scan], options: Options, progress: Progress
) -> list[Reading]:
    readings: list[Reading] = []
    characters = 0
    for number in numbers:
        runtime = load_runtime()
        still_working = partial(progress, len(readings), len(numbers))
        still_working()
        readings.append(runtime.run(read_scan(scan(number), runtime.alphabet), still_working))
        characters += sum(len(line.text) for line in readings[-1].lines)
        options.limits.check_characters(characters)
    return readings
