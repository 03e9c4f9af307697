"""Names the Markdown files of a batch, for the command's folder and the page's ZIP alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import count
from pathlib import PurePosixPath

from tabdown.intake.sniff import EXTENSION

# Path separators, what Windows forbids, and controls, including those that reverse a name's look.
UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
# File systems allow 255 bytes, and a number and the extension must still fit.
LONGEST_STEM_BYTES = 240


def output_names(sources: list[str], taken: Iterable[str] = ()) -> list[str]:
    """One file name for each source path: STEM.md, or a longer name where that is not unique.

    No name is in `taken`, even on a file system that ignores case and Unicode form.
    """
    used = {_fold(name) for name in taken}
    stems = [_safe(_stem(source)) for source in sources]
    claims = Counter(map(_fold, stems))
    plain = [claims[_fold(stem)] == 1 and _fold(f"{stem}.md") not in used for stem in stems]
    used |= {_fold(f"{stem}.md") for stem, is_plain in zip(stems, plain, strict=True) if is_plain}
    return [
        f"{stem}.md" if is_plain else _claim(_safe(source.strip("/").replace("/", "-")), used)
        for source, stem, is_plain in zip(sources, stems, plain, strict=True)
    ]


def _stem(source: str) -> str:
    path = PurePosixPath(source)
    return path.stem if EXTENSION.fullmatch(path.suffix.lower()) else path.name


def _claim(stem: str, used: set[str]) -> str:
    names = (f"{stem}.md" if number == 1 else f"{stem}-{number}.md" for number in count(1))
    name = next(name for name in names if _fold(name) not in used)
    used.add(_fold(name))
    return name


def _safe(stem: str) -> str:
    stem = UNSAFE.sub("_", stem).encode()[:LONGEST_STEM_BYTES].decode(errors="ignore")
    stem = stem.lstrip(". ") or "document"
    return f"_{stem}" if WINDOWS_DEVICE.match(stem) else stem


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
