"""Spells the numbers and dates that spreadsheets and charts store."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

# Quoted text, escaped and padding characters, and colours or conditions in brackets.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]\[]*\]')
_DATE_CODE = re.compile("[dy]|mmm|h", re.IGNORECASE)
_DECIMALS = re.compile(r"\.([0#?]{1,15})")
_PADDED = re.compile("0{2,30}")
_EPOCH, _EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_LAST_SERIAL_DAY = 2_950_000
# Excel keeps fifteen digits; any more are the noise of binary fractions.
_DIGITS = 15
_LARGEST_EXACT = 10.0**_DIGITS
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def spell_plain(number: float) -> str:
    if abs(number) < _LARGEST_EXACT and number == (whole := int(number)):
        return str(whole)
    text = f"{number:.{_DIGITS}g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-10 < abs(number) < 1e21 else text


def spell_moment(value: date | time | timedelta) -> str:
    """ISO 8601, without the parts that say nothing."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime):
        clock = value.time()
        return f"{value.date()} {spell_moment(clock)}" if clock != time() else str(value.date())
    if isinstance(value, time):
        precision = (
            "milliseconds" if value.microsecond else "seconds" if value.second else "minutes"
        )
        return value.isoformat(precision)
    return value.isoformat()


def changes_meaning(code: str) -> bool:
    """Whether a format makes a number a percentage, or a code with leading zeros."""
    return "%" in _LITERALS.sub("", code) or bool(_PADDED.fullmatch(code))


def spell_formatted(number: float, code: str) -> str:
    """A number in a format that `changes_meaning`, with the digits that the format shows."""
    if not abs(number) < _LARGEST_EXACT:
        return spell_plain(number)
    if _PADDED.fullmatch(code):
        return spell_plain(number).zfill(len(code))
    percent = Decimal(f"{number:.{_DIGITS}g}").scaleb(2, _ROUNDING)
    return f"{percent.quantize(_last_digit(code), context=_ROUNDING):f}%"


@lru_cache(maxsize=64)
def _last_digit(code: str) -> Decimal:
    decimals = _DECIMALS.search(_LITERALS.sub("", code))
    return Decimal(1).scaleb(-len(decimals[1]) if decimals else 0)


def spell_cached(text: str, code: str, from_1904: bool) -> str:
    """A number in a chart's copy of its data."""
    try:
        number = float(text)
    except ValueError:
        return text
    if changes_meaning(code):
        return spell_formatted(number, code)
    if _DATE_CODE.search(_LITERALS.sub("", code)) and 0 <= number < _LAST_SERIAL_DAY:
        moment = (_EPOCH_1904 if from_1904 else _EPOCH) + timedelta(seconds=round(number * 86400))
        return spell_moment(moment if number >= 1 else moment.time())
    return spell_plain(number)
