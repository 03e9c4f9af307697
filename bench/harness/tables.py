"""Prints results as Markdown."""

from collections.abc import Iterable, Sequence

from tabdown.limits import MEGABYTE


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it has been measured."""
    print(f"\n### {title}\n")
    _print_row(header)
    _print_row(["---", *["---:"] * (len(header) - 1)])
    for row in rows:
        _print_row(row)


def print_note(text: str) -> None:
    print(f"\n{text}", flush=True)


def duration(ms: float) -> str:
    if ms >= 10_000:
        return f"{ms / 1000:,.1f} s"
    return f"{ms:,.0f} ms" if ms >= 10 else f"{ms:.1f} ms"


def size(count: float) -> str:
    if count >= 100 * MEGABYTE:
        return f"{count / MEGABYTE:,.0f} MB"
    return f"{count / MEGABYTE:.1f} MB" if count >= MEGABYTE else f"{count / 1024:,.0f} KB"


def times(ratio: float) -> str:
    return f"{ratio:.1f}×" if ratio >= 10 else f"{ratio:.2f}×"


def _print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(str(cell).replace("|", r"\|") for cell in cells), "|", flush=True)
