"""Spells the numbers and dates that spreadsheets and charts store."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal

_EPOCH, _EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_FIRST_SERIAL_DAY, _LAST_SERIAL_DAY = -690_000, 2_958_465.9999
# Excel counts a 29 February 1900, so its days before that are one later than they seem.
_FALSE_LEAP_DAY = 60
# A time of day this far from zero is on a real date; a nearer one has only passed midnight.
_FIRST_REAL_DAY = 366
_MILLISECONDS_PER_DAY = 86_400_000
# Excel keeps fifteen digits; any more are the noise of binary fractions.
DIGITS = 15
LARGEST_EXACT = 10.0**DIGITS


def spell_plain(number: float) -> str:
    text = "%.15g" % number  # noqa: UP031 (twice as fast as an f-string, for every cell)
    if "e" in text and 1e-10 < abs(number) < 1e21:
        return f"{Decimal(text):f}"
    return "0" if text == "-0" else text


def spell_serial(days: float, kind: str, from_1904: bool) -> str:
    """A "date", "time", "stopwatch" or "duration" that is stored as a count of days."""
    if kind == "stopwatch":  # Excel also gives minutes and seconds to a timestamp that it imports.
        kind = "duration" if days < _FIRST_REAL_DAY else "date"
    if not _FIRST_SERIAL_DAY < days < _LAST_SERIAL_DAY - (_EPOCH_1904 - _EPOCH).days * from_1904:
        return spell_plain(days)
    elapsed = timedelta(milliseconds=round(days * _MILLISECONDS_PER_DAY))
    if kind == "duration" or (kind == "time" and days < 0):
        return spell_moment(elapsed)
    if 0 <= days < (_FIRST_REAL_DAY if kind == "time" else 1):
        return spell_moment((_EPOCH + elapsed).time())
    if from_1904:
        return spell_moment(_EPOCH_1904 + elapsed)
    return spell_moment(_EPOCH + elapsed + timedelta(0 < days < _FALSE_LEAP_DAY))


def spell_moment(value: date | time | timedelta) -> str:
    """ISO 8601, without the parts that say nothing."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(value) // timedelta(seconds=1), 60)
        fraction = f".{abs(value).microseconds:06}".rstrip(".0")
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}{fraction}"
    if isinstance(value, datetime):
        clock = value.time()
        return f"{value.date()} {spell_moment(clock)}" if clock != time() else str(value.date())
    if isinstance(value, time):
        precision = (
            "milliseconds" if value.microsecond else "seconds" if value.second else "minutes"
        )
        return value.isoformat(precision)
    return value.isoformat()
