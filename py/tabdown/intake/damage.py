"""The refusal of a file whose container or markup is broken."""

from tabdown.errors import ConversionError


def damaged(detail: str) -> ConversionError:
    return ConversionError(
        "damaged",
        f"This file is damaged or incomplete ({detail}); get a fresh copy, "
        "or open it and save it again.",
    )
