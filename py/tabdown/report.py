"""A conversion's outcome as plain data: what the page receives and `--json` prints."""

from dataclasses import asdict
from typing import Any, TypeAlias

from tabdown.conversion import Result
from tabdown.errors import ConversionError

Report: TypeAlias = dict[str, Any]


def describe(result: Result) -> Report:
    document = result.document
    return {
        "format": result.format.name,
        "markdown": result.markdown,
        "metadata": asdict(document.metadata),
        "notices": [asdict(notice) for notice in document.notices],
        "omissions": [asdict(omission) for omission in document.omissions],
    }


def describe_failure(error: Exception) -> Report:
    """An unexpected error is named by its kind alone, since its text may quote the document."""
    if isinstance(error, ConversionError):
        code, message = error.code, error.message
    elif isinstance(error, MemoryError):
        code = "out-of-memory"
        message = "This file needs more memory than there is; convert it in parts."
    else:
        code = "failed"
        message = (
            f"The converter failed on this file ({type(error).__name__}); "
            "open it in the program that made it and save a fresh copy."
        )
    pages = {"pages": error.pages} if isinstance(error, ConversionError) and error.pages else {}
    return {"error": {"code": code, "message": message} | pages}
