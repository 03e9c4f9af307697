"""What a spreadsheet's number format says about a number: its unit, scale or pattern."""

import operator
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from tabdown.readers.grid import Figure
from tabdown.readers.ooxml.cell_values import DIGITS, LARGEST_EXACT, spell_plain, spell_serial

# Excel refuses a longer code.
_LONGEST_FORMAT = 255
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[-+]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]")
_PLACES = frozenset({"0", "#", "?", "general", "@"})
SIGNS = re.compile("[-+−–—()]")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
# What a subtraction leaves where the answer is zero.
_NOISE = 1e-10


@dataclass(frozen=True, slots=True)
class _Section:
    """One of the parts that semicolons divide a code into."""

    condition: tuple[str, float] | None = None
    moment: str = ""  # "date", "time" or "duration"
    before: str = ""
    after: str = ""
    has_digits: bool = False
    decimals: int = 0
    thousands: int = 0  # how many times the number is divided by a thousand
    is_percentage: bool = False
    pattern: tuple[str, ...] = ()  # of a code, such as a postcode: places and what divides them

    @property
    def words(self) -> str:
        return "".join(SIGNS.sub("", self.before + self.after).split())


class NumberFormat:
    """Numbers keep every stored digit, and take only what changes their meaning."""

    def __init__(self, code: str, from_1904: bool = False) -> None:
        parts: list[list[str]] = [[]]
        for token in _TOKEN.findall(code[:_LONGEST_FORMAT]):
            if token == ";":
                parts.append([])
            else:
                parts[-1].append(token)
        self._sections = [_read_section(tokens) for tokens in parts[:3] if "@" not in tokens]
        self._sections = self._sections or [_Section(has_digits=True)]
        self._is_conditional = any(each.condition for each in self._sections)
        self._from_1904 = from_1904
        first, *others = self._sections
        # A minus sign stands for brackets or red, and 0 for a dash; other words stay as shown.
        self._worded = {
            sign: each
            for sign, each in zip((-1, 0), others, strict=False)
            if each.words and sorted(each.words) != sorted(first.words)
        }

    @property
    def is_plain(self) -> bool:
        """Whether `spell_plain` would give the same."""
        return not any(
            each.moment or each.words or each.thousands or each.pattern or each.decimals
            for each in self._sections
        )

    @property
    def is_moment(self) -> bool:
        return bool(self._sections[0].moment)

    def spell(self, number: float) -> str:
        if not abs(number) < LARGEST_EXACT:
            return spell_plain(number)
        section, sign = self._choose(number)
        if section.moment:
            return spell_serial(number, section.moment, self._from_1904)
        if not section.has_digits:
            return section.before.strip() if section.words else spell_plain(number)
        digits = _digits(abs(number), section)
        if sign and not digits.strip("0."):
            sign = ""
        if not (section.before or section.after or section.pattern):
            return sign + digits
        before = section.before if number > 0 else section.before.replace("+", "")
        return Figure(f"{sign}{before}{digits}{section.after}".strip())

    def _choose(self, number: float) -> tuple[_Section, str]:
        first = self._sections[0]
        sign = "-" if number < 0 else ""
        if self._is_conditional:
            chosen = next((each for each in self._sections if _applies(each, number)), first)
            return chosen, "" if "-" in chosen.before else sign
        if number <= 0 and (worded := self._worded.get(-1 if sign else 0)):
            return worded, ""
        return first, sign


number_format = lru_cache(maxsize=256)(NumberFormat)


def _applies(section: _Section, number: float) -> bool:
    return not section.condition or _COMPARISONS[section.condition[0]](number, section.condition[1])


def _digits(number: float, section: _Section) -> str:
    if section.is_percentage:
        percent = Decimal(f"{number:.{DIGITS}g}").scaleb(2, _ROUNDING)
        return f"{percent.quantize(Decimal(f'1e-{section.decimals}'), context=_ROUNDING):f}"
    if section.pattern and number == int(number):
        return _fill(section.pattern, str(int(number)))
    if number < _NOISE and section.decimals and 10**-section.decimals > _NOISE:
        number = 0
    text = spell_plain(number / 1000**section.thousands if section.thousands else number)
    whole, _, fraction = text.partition(".")
    if len(fraction) < section.decimals and (section.before or section.after) and "e" not in text:
        return f"{whole}.{fraction:0<{section.decimals}}"
    return text


def _fill(pattern: tuple[str, ...], digits: str) -> str:
    """Places fill from the right, and digits that are left over go in front."""
    left = list(digits)
    filled = [
        (left.pop() if left else "0" if each == "0" else "") if each in _PLACES else _literal(each)
        for each in reversed(pattern)
    ]
    return "".join(left + filled[::-1])


def _read_section(tokens: list[str]) -> _Section:
    found = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    condition = (found[1], float(found[2])) if found else None
    lowered = [each.lower() for each in tokens]
    if moment := _moment(lowered):
        return _Section(condition, moment)
    places = [index for index, each in enumerate(lowered) if each in _PLACES]
    if not places:
        return _Section(condition, before="".join(map(_literal, tokens)))
    start, end = places[0], places[-1] + 1
    if tokens[start - 1 : start] == ["."]:
        start -= 1
    head, body, tail = tokens[:start], tokens[start:end], tokens[end:]
    is_decimal = not {"e+", "e-"} & {*lowered} and "/" not in body
    whole = is_decimal and "." not in body and "," not in body
    is_code = whole and (body.count("0") > 1 or not _PLACES.issuperset(lowered[start:end]))
    return _Section(
        condition,
        before="".join(map(_literal, head)).lstrip(),
        after="".join(_literal(each) for each in tail if is_decimal and each != ",").rstrip(),
        has_digits=True,
        decimals=sum(each in _PLACES for each in body[body.index(".") :])
        if is_decimal and "." in body
        else 0,
        thousands=min(tail.count(","), DIGITS),
        is_percentage="%" in tokens and is_decimal,
        pattern=tuple(body) if is_code and "," not in tail else (),
    )


def _moment(tokens: list[str]) -> str:
    if any(map(_ELAPSED.fullmatch, tokens)):
        return "duration"
    if "d" in tokens or "y" in tokens:
        return "date"
    if not _PLACES.isdisjoint(tokens) and "s" not in tokens:
        return ""
    return "time" if "h" in tokens or "s" in tokens else "date" if "m" in tokens else ""


def _literal(token: str) -> str:
    if len(token) == 1:
        return token
    if token.startswith("[$"):  # a currency, then its locale
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
