"""The chunker's public face: settings in, chunks with their headings and pages out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tabdown.chunking.boundaries import STRATEGIES
from tabdown.chunking.cutter import Cutter, Measure
from tabdown.chunking.outline import Outline
from tabdown.conversion import Result
from tabdown.tokens import DEFAULT_ENCODING, count_tokens
from tabdown.writer.markdown import SourceSpan

UNITS = ("tokens", "characters")
# One character can take four tokens, one for each of its bytes.
SMALLEST_SIZE = 4


@dataclass(frozen=True, slots=True)
class Chunk:
    """`text` is markdown[start:end], plus a repeated table header or fence where one was cut."""

    text: str
    start: int
    end: int
    tokens: int
    headings: tuple[str, ...]
    pages: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Settings:
    size: int
    overlap: int = 0
    unit: str = UNITS[0]
    strategy: str = STRATEGIES[0]

    def __post_init__(self) -> None:
        if self.size < SMALLEST_SIZE:
            raise ValueError(f"The size must be {SMALLEST_SIZE} or more.")
        if not 0 <= self.overlap < self.size:
            raise ValueError("The overlap must be 0 or more, and smaller than the size.")
        if self.unit not in UNITS:
            raise ValueError(f"The unit must be one of {', '.join(UNITS)}.")
        if self.strategy not in STRATEGIES:
            raise ValueError(f"The strategy must be one of {', '.join(STRATEGIES)}.")


def chunk(
    source: Result | str,
    size: int,
    *,
    overlap: int = 0,
    unit: str = UNITS[0],
    strategy: str = STRATEGIES[0],
    encoding: str = DEFAULT_ENCODING,
) -> list[Chunk]:
    """Cut a conversion's result, or any Markdown text, into chunks of at most `size`."""
    text, spans = (source, []) if isinstance(source, str) else (source.markdown, source.spans)
    settings = Settings(size, overlap, unit, strategy)
    return list(make_chunks(text, spans, settings, partial(count_tokens, encoding=encoding)))


def make_chunks(
    text: str, spans: Sequence[SourceSpan], settings: Settings, count: Measure
) -> Iterator[Chunk]:
    outline = Outline(text)
    in_tokens = settings.unit == "tokens"
    cutter = Cutter(text, outline, settings.strategy, settings.size, count if in_tokens else len)
    for start, end, content, size in cutter.cuts(settings.overlap):
        first = bisect_right(spans, start, key=lambda span: span.end)
        last = bisect_left(spans, end, key=lambda span: span.start)
        pages = sorted({region.page for span in spans[first:last] for region in span.regions})
        tokens = size if in_tokens else count(content)
        yield Chunk(content, start, end, tokens, outline.headings(start, end), tuple(pages))
