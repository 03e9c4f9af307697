"""Documents to Markdown for language models, without leaving the device."""

TYPE_CHECKING = False  # Importing even `typing` would delay the command's answer to Ctrl-C.
if TYPE_CHECKING:
    from tabdown import model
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
    "model",
]
_MODULES = {
    "Chunk": "chunking.chunks",
    "ConversionError": "errors",
    "Document": "model",
    "Limits": "limits",
    "Notice": "notices",
    "Result": "conversion",
    "chunk": "chunking.chunks",
    "convert": "conversion",
    "count_tokens": "tokens",
    "model": "model",
}


def __getattr__(name: str) -> object:
    """Each name is imported when it is first used."""
    from importlib import import_module

    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_MODULES[name]}")
    return module if name == _MODULES[name] else getattr(module, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
