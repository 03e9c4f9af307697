"""Parses the code of a spreadsheet's number format into its sections."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

# "unknown" stands for whatever is not fully understood.
Kind: TypeAlias = Literal[
    "number", "pattern", "words", "date", "time", "stopwatch", "duration", "unknown"
]

# Excel refuses a longer code.
_LONGEST_FORMAT = 255
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[-+]|am/pm|a/p|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[ *(<=|>=|<>|<|>|=) *([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?) *\]")
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]")
PLACES = frozenset("0#?")
# One letter for each token, so that a pattern can read a section. Any other is "L", a literal.
_ROLES = {
    **dict.fromkeys(PLACES, "0"),
    **dict.fromkeys("123456789", "9"),
    **{each: each for each in ".,%/"},
    "general": "G",
    "e+": "E",
    "e-": "E",
}
_UNIT = "[L%9/]*"
# A fraction and a power of ten are other ways to write the same number.
_RESPELLED = re.compile(r"[L9/]*(G|[0,]+L*0*L*/L*(?:0+|9[09]*)|[0,]*\.?0*E0+)[L.]*")
_DECIMAL = re.compile(
    rf"(?:{_UNIT}L\.(?=L))*{_UNIT}(0(?:[0,L9/]*0)?)?(,*)(\.0*)?(,*)(?:[L%9/][L%9/.]*)?"
)
# Literal marks that only group the digits, in threes or as in India.
_GROUPED = re.compile(r"(?:0{1,3}[ \xa0\u202f,'’])+000")
# As in "5,-", where the dash is no sign.
_NO_CENTS = re.compile(r"^[.,][-–—]+")
_JOINS_DIGITS = re.compile(r"\d[.,]?\0|[^\0]*\0[.,]?\d")


@dataclass(frozen=True, slots=True)
class Section:
    """One of the parts that semicolons divide a code into."""

    kind: Kind
    condition: tuple[str, float] | None = None
    before: str = ""
    after: str = ""
    decimals: int = 0
    scale: int = 0  # the power of ten that the number is multiplied by
    is_percentage: bool = False
    # Of a code, such as a postcode: each digit's place, or a literal after a backslash.
    pattern: tuple[str, ...] = ()


def read_sections(code: str) -> list[Section]:
    """Those for numbers; the one for text is left out."""
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_FORMAT]):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return [_read_section(tokens) for tokens in parts[:3] if "@" not in tokens]


def _read_section(tokens: list[str]) -> Section:
    lowered = [each.lower() for each in tokens]
    found = next(filter(None, map(_CONDITION.fullmatch, lowered)), None)
    condition = (found[1], float(found[2])) if found else None
    if moment := _moment(lowered):
        return Section(moment, condition)
    tokens = [each for each in tokens if _literal(each)]
    roles = "".join(_ROLES.get(each.lower(), "L") for each in tokens)
    if "0" not in roles and "G" not in roles:
        return Section("words", condition, _text(tokens))
    if match := _RESPELLED.fullmatch(roles):
        before, after = _text(tokens[: match.start(1)]), _text(tokens[match.end(1) :])
        is_apart = not _JOINS_DIGITS.search(f"{before}\0{after}")
        return Section("number" if is_apart else "unknown", condition, before, after)
    match = _DECIMAL.fullmatch(roles)
    if not match or roles.count("%") > 1 or "0/0" in roles:
        return Section("unknown", condition)
    return _decimal_section(tokens, match, condition)


def _decimal_section(
    tokens: list[str], roles: re.Match[str], condition: tuple[str, float] | None
) -> Section:
    start = roles.start(1) if roles[1] else roles.start(2)
    before, after = _text(tokens[:start]), _text(tokens[roles.end(4) :])
    after = after.lstrip("-–—") if roles[3] == "." else _NO_CENTS.sub("", after)
    whole = tokens[start : roles.start(2)]
    decimals = len(roles[3] or ".") - 1
    is_percentage = "%" in tokens
    scale = 2 * is_percentage - 3 * len(roles[2] + roles[4])
    outline = "".join("0" if each in PLACES else _literal(each).replace("0", "9") for each in whole)
    is_divided = bool(set(roles[1] or "") - {"0", ","})
    # Three digits after a space are a group in an amount, and the end of a code otherwise.
    if _GROUPED.fullmatch(outline) and (decimals or whole[0] != "0"):
        is_divided = False
    is_padded = whole.count("0") > 1 and not (decimals or scale or "," in outline)
    joins_digits = _JOINS_DIGITS.search(f"{before}\0{after}")
    if not (is_divided or is_padded or joins_digits):
        return Section("number", condition, before, after, decimals, scale, is_percentage)
    if decimals or "," in whole:
        return Section("unknown", condition)
    pattern = tuple(each if each in PLACES else "\\" + _literal(each) for each in whole)
    return Section("pattern", condition, before, after, 0, scale, is_percentage, pattern)


def _moment(tokens: list[str]) -> Kind | None:
    letters = {*tokens} & {*"ymdhs"}
    is_elapsed = any(map(_ELAPSED.fullmatch, tokens))
    others = re.sub(
        r"(?<=[s\]])[.,]0+", "", "".join(t if t[0] not in '"\\' else "" for t in tokens)
    )
    has_places = "general" in tokens or not PLACES.isdisjoint(re.sub(r"\[.*?\]", "", others))
    if has_places:
        return "unknown" if letters or is_elapsed else None
    if is_elapsed:
        return "duration"
    if letters & {"d", "y"}:
        return "date"
    if letters & {"h", "s"}:
        return "time" if "h" in letters else "stopwatch"
    # Eras, their years and weekdays, in East Asian calendars.
    return "date" if letters or {*tokens} & {*"egba"} else None


def _text(tokens: list[str]) -> str:
    return "".join(map(_literal, tokens))


def _literal(token: str) -> str:
    """What a token shows, which is nothing for a colour or for padding."""
    if token.startswith("[$"):  # a currency, then its locale
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "[": "", "_": "", "*": ""}.get(token[0], token)
