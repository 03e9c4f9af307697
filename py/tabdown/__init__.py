"""Documents to Markdown for language models, without leaving the device."""

from tabdown.chunking.chunks import Chunk, chunk
from tabdown.conversion import Result, convert
from tabdown.errors import ConversionError
from tabdown.limits import Limits
from tabdown.model import Document
from tabdown.notices import Notice
from tabdown.tokens import count_tokens

__version__ = "0.1.0"
__all__ = [
    "Chunk",
    "ConversionError",
    "Document",
    "Limits",
    "Notice",
    "Result",
    "chunk",
    "convert",
    "count_tokens",
]
