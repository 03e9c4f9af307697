"""Finds documents in the given folders, and picks among them by size alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pypdfium2

from tabdown.formats import PDF, Format

LONG_PDF_PAGES = 25


@dataclass(frozen=True)
class Plan:
    paths: Sequence[Path]  # folders, or single files
    files: int  # the most in one table
    runs: int

    def find(self, kind: Format) -> list[Path]:
        found = (each for path in self.paths for each in (path, *path.rglob("*")))
        return sorted({each for each in found if each.suffix.lower() in kind.extensions})

    def pick(self, paths: Sequence[Path]) -> list[Path]:
        """The middle file of each of some equal bands of size, so that no outlier is favoured."""
        ranked = sorted(paths, key=lambda path: path.stat().st_size)
        count = min(self.files, len(ranked))
        return [ranked[(2 * band + 1) * len(ranked) // (2 * count)] for band in range(count)]

    def pick_pdfs(self) -> tuple[list[Path], list[Path]]:
        """Short ones and long ones, apart, since most folders hold few that are long."""
        found = self.find(PDF)
        long = [path for path in found if page_count(path) >= LONG_PDF_PAGES]
        return self.pick([path for path in found if path not in long]), self.pick(long)


@cache
def page_count(path: Path) -> int:
    """Zero for a locked or damaged file."""
    try:
        with pypdfium2.PdfDocument(path) as document:
            return len(document)
    except pypdfium2.PdfiumError:
        return 0
