"""Documents to Markdown for language models, without leaving the device."""

from tabdown.conversion import Result, convert
from tabdown.errors import ConversionError
from tabdown.limits import Limits
from tabdown.model import Document
from tabdown.notices import Notice

__all__ = ["ConversionError", "Document", "Limits", "Notice", "Result", "convert"]
