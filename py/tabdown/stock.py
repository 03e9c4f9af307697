"""What has been read of one PDF, so that workers can share the reading and none repeats it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from tabdown.memo import Memo

if TYPE_CHECKING:
    from tabdown.options import Options
    from tabdown.readers.pdf.extract.pages import OpenPdf, Overview
    from tabdown.readers.pdf.page import Page

# The numbers of some pages that are always read together, and so come out alike whoever reads them.
Stretch: TypeAlias = tuple[int, ...]
ReadHere: TypeAlias = Callable[[list[Stretch]], None]
# Given a file and its unread stretches, it has some read here and gives the others' packed stocks.
# The last argument says that the work goes on.
Sharing: TypeAlias = Callable[
    [bytes, "Options", list[Stretch], ReadHere, Callable[[], None]], Iterable[bytes]
]


def choice_of(options: "Options") -> tuple[str, bool]:
    """The options on which an overview depends."""
    return options.pages or "", options.ocr_all


@dataclass
class Stock:
    pages: dict[Stretch, list["Page"]] = field(default_factory=dict)
    overviews: dict[tuple[str, bool], "Overview"] = field(default_factory=dict)
    file: "OpenPdf | None" = None  # if it is open already; whoever opened it closes it
    share: Sharing | None = None
    memo: Memo = field(default_factory=Memo)  # it stays with this worker

    def pack(self, without: "Stock | None" = None) -> bytes:
        """For another of this program's own workers. It is never stored."""
        import pickle

        known = without or Stock()
        pages = {key: own for key, own in self.pages.items() if key not in known.pages}
        overviews = {key: own for key, own in self.overviews.items() if key not in known.overviews}
        return (
            pickle.dumps((pages, overviews), pickle.HIGHEST_PROTOCOL) if pages or overviews else b""
        )

    def take(self, packed: bytes | memoryview) -> None:
        import pickle

        self.add(Stock(*pickle.loads(packed)))

    def add(self, other: "Stock") -> None:
        self.pages |= other.pages
        self.overviews |= other.overviews
