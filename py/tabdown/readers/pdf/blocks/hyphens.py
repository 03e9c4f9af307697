"""Tells a word broken at a line end from a compound, by how the document spells it elsewhere."""

import re
from functools import cached_property
from typing import NamedTuple

from tabdown.readers.pdf.elements.decisions import Rules
from tabdown.readers.pdf.elements.lines import Line

HYPHENS = ("-", "\u2010")
_PUNCTUATION = ".,;:!?()[]{}\"'“”‘’«»*"
_MAX_WORD = 60  # characters: this bounds the search for its start
_MIN_PART = 4  # letters: a shorter word is as likely to be a syllable
_HEAD = re.compile(r"[^\W\d_]+$")
_TAIL = re.compile(r"[^\W\d_]+")
# After these a hyphen stands for a word left out, as in "pre- and post-war".
_CONJUNCTIONS = frozenset(("and", "or", "und", "oder", "bzw", "och", "og"))
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_COMPOUND_HEADS = frozenset(("self", "well", "non", "half", "cross", "quasi", "ill", *_TENS))
_COMPOUND_TAILS = frozenset(
    "based related specific like known term level free wide only deep made built driven".split()  # noqa: SIM905
)
_PREFIXES = frozenset(
    ("over", "under", "with", "there", "where", "some", "every", "inter", "super", "counter")
)
_ENDING = re.compile(
    r"(?:[ctsgz]?ion|ment|ness|[ai]ble|[ai]bly|[ae]nce|[tl]?ity|ties|[ts]?ive|ture|ous|ful|less"
    r"|\w?ing|\w?ed|\w?er|[tc]?al|ly)(?:s|al|ly|ally)?"
)
_PARTICIPLE = re.compile(r"\w{6,}(?:ed|ing)")  # too long to be the last syllables of a word
# A typesetter that hyphenates breaks about one line in ten, and many of its words recur.
_MIN_BROKEN = 0.04  # of the lines of prose
_MIN_WHOLE = 0.15  # of the broken words


class Spelling:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    @cached_property
    def words(self) -> set[str]:
        """The document's words, without the halves of those that are broken."""
        text = "\n".join([line.text for line in self._lines]).lower().replace("\u2010", "-")
        return {word.strip(_PUNCTUATION) for word in set(text.replace("-\n", "\0").split())}

    @cached_property
    def breaks_words(self) -> bool:
        """Whether the typesetter hyphenates: many lines end so, or some word is plainly broken."""
        broken = [word for word in self.words if "\0" in word]
        whole = sum(word.replace("\0", "") in self.words for word in broken)
        wrapped = sum(line.is_prose for line in self._lines)
        return whole > _MIN_WHOLE * len(broken) or len(broken) > _MIN_BROKEN * wrapped

    @cached_property
    def marks_breaks(self) -> bool:
        """Whether the typesetter breaks words with a hyphen of its own, which no keyboard has."""
        return sum(line.text[-1] == "\u2010" for line in self._lines) > 2

    def joint(self, before: str, after: str) -> str:
        """What stands for the hyphen that ends one line and the line break after it."""
        first = before[:-1].rpartition(" ")[2].lstrip(_PUNCTUATION)[-_MAX_WORD:]
        second = after.partition(" ")[0].rstrip(_PUNCTUATION)
        head, tail = _HEAD.search(first), _TAIL.match(second)
        if not (head and tail):
            return "-" if first else "- "
        return _JOINT.decide(_Break(self, first, second, head[0], tail[0], before[-1])).verdict


class _Break(NamedTuple):
    spelling: Spelling
    first: str  # the words on either side
    second: str
    head: str  # the letters on either side
    tail: str
    hyphen: str

    def knows(self, text: str) -> bool:
        return text.lower() in self.spelling.words


def _stands_hyphenated_elsewhere(case: _Break) -> bool:
    return case.knows(f"{case.first}-{case.second}") or case.knows(f"{case.head}-{case.tail}")


def _is_typed_and_not_the_typesetters(case: _Break) -> bool:
    return case.hyphen == "-" and case.second not in _CONJUNCTIONS and case.spelling.marks_breaks


def _stands_whole_elsewhere(case: _Break) -> bool:
    return case.knows(case.head + case.tail)


def _stands_for_a_word_left_out(case: _Break) -> bool:
    return case.second in _CONJUNCTIONS


def _joins_a_name_or_a_letter(case: _Break) -> bool:
    return case.tail.istitle() or case.tail.isupper() != case.head.isupper() or len(case.head) == 1


def _is_the_typesetters(case: _Break) -> bool:
    return case.hyphen != "-"


def _leaves_only_an_ending(case: _Break) -> bool:
    return _ENDING.fullmatch(case.tail.lower()) is not None


def _is_in_text_without_hyphenation(case: _Break) -> bool:
    return not case.spelling.breaks_words


def _is_in_a_longer_compound(case: _Break) -> bool:
    return "-" in case.first and case.knows(case.head)


def _joins_two_words(case: _Break) -> bool:
    head, tail = case.head.lower(), case.tail.lower()
    if head in _PREFIXES or len(tail) < _MIN_PART:
        return False
    if head in _COMPOUND_HEADS or (tail in _COMPOUND_TAILS and len(head) >= _MIN_PART):
        return True
    is_word = case.knows(tail) or _PARTICIPLE.fullmatch(tail) is not None
    return len(head) >= _MIN_PART and is_word and (case.knows(head) or case.knows(head + "s"))


_JOINT: Rules[_Break, str] = Rules(
    (_is_typed_and_not_the_typesetters, "-"),
    (_stands_hyphenated_elsewhere, "-"),
    (_stands_whole_elsewhere, ""),
    (_stands_for_a_word_left_out, "- "),
    (_joins_a_name_or_a_letter, "-"),
    (_is_the_typesetters, ""),
    (_leaves_only_an_ending, ""),
    (_is_in_text_without_hyphenation, "-"),
    (_is_in_a_longer_compound, "-"),
    (_joins_two_words, "-"),
    otherwise=("breaks a word", ""),
)
