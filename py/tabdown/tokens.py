"""Exact token counts in CPython, from vocabularies shipped in the package.

The tab counts with gpt-tokenizer instead, and a browser test holds the two equal.
"""

from binascii import a2b_base64
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tabdown.errors import ConversionError

if TYPE_CHECKING:
    import tiktoken

VOCABULARIES = Path(__file__).parent / "vocabularies"

_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CONTRACTION = r"(?i:'(?:[sdmt]|ll|ve|re))"
_SYMBOLS = r" ?[^\s\p{L}\p{N}]+"
# The strides change no match; without them a million spaces overflow the regex engine's stack.
_SPACES_BUT_THE_LAST = r"(?:\s{256}(?=\s\s))*+\s+(?!\S)"
# How each encoding cuts text into words. tiktoken offers these only together with a download.
WORD_RULES = {
    "o200k_base": (
        f"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}?",
        f"{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}?",
        r"\p{N}{1,3}",
        _SYMBOLS + r"[\r\n/]*",
        r"\s*[\r\n]+",
        _SPACES_BUT_THE_LAST,
        r"\s+",
    ),
    "cl100k_base": (
        _CONTRACTION,
        _LEAD + r"\p{L}+",
        r"\p{N}{1,3}",
        _SYMBOLS + r"[\r\n]*",
        r"\s+$",
        r"\s*[\r\n]",
        _SPACES_BUT_THE_LAST,
        r"\s",
    ),
}
ENCODINGS = tuple(WORD_RULES)
DEFAULT_ENCODING = ENCODINGS[0]


def count_tokens(text: str, encoding: str = DEFAULT_ENCODING) -> int:
    """Text that spells a special token, such as <|endoftext|>, counts as ordinary text."""
    return len(_load(encoding).encode_ordinary(text))


@cache
def _load(name: str) -> "tiktoken.Encoding":
    import tiktoken

    if name not in ENCODINGS:
        raise ValueError(f"the encoding must be one of {', '.join(ENCODINGS)}")
    path = VOCABULARIES / f"{name}.tiktoken"
    if not path.exists():
        message = "This checkout has no token vocabularies yet; run: python3 build.py"
        raise ConversionError("no-vocabulary", message)
    words = path.read_bytes().split()
    ranks = dict(zip(map(a2b_base64, words[::2]), map(int, words[1::2]), strict=True))
    pattern = "|".join(WORD_RULES[name])
    return tiktoken.Encoding(name, pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
