"""Letters that are not set like the rest of their word: drop caps and drawn underscores."""

from tabdown.readers.pdf.layout.lines import by_baseline
from tabdown.readers.pdf.page import Box, Span

_MAX_DROP_CAPS = 12  # on a page
_MAX_UNDERSCORE = 6  # points


def lower_drop_caps(spans: list[Span]) -> None:
    """Make a capital that is several lines tall the first letter of the first of them."""
    capitals = [
        span for span in spans if span.size > 17 and len(span.text) == 1 and span.text.isupper()
    ]
    for capital in capitals[:_MAX_DROP_CAPS]:
        beside = [
            span
            for span in spans
            if 1.9 * span.size < capital.size
            and -2 < span.left - capital.right < span.size
            and capital.top < span.baseline < capital.baseline + 2
        ]
        if len({span.baseline for span in beside}) > 1:
            first = min(beside, key=by_baseline)
            capital.baseline, capital.size, capital.font = first.baseline, first.size, first.font
            if not first.spaced or capital.text not in "AIO":
                capital.right, first.spaced = first.left, False


def spell_underscores(spans: list[Span], horizontals: list[Box]) -> None:
    """TeX's older fonts have no underscore, so it draws a short rule on the baseline."""
    rules: dict[int, list[Box]] = {}
    for rule in horizontals:
        if rule.right - rule.left < _MAX_UNDERSCORE:
            rules.setdefault(round(rule.top), []).append(rule)
    for span in spans if rules else ():
        level = round(span.baseline)
        for rule in rules.get(level, []) + rules.get(level - 1, []):
            if span.left < rule.left < span.right + 1.2 and not span.font.math:
                _insert_underscore(span, rule)


def _insert_underscore(span: Span, rule: Box) -> None:
    text = span.text
    for index in range(1, len(text) - 1):
        if text[index] == " " and abs(rule.left - span.extent(index - 1, index)[1]) < 1.2:
            span.text = f"{text[:index]}_{text[index + 1 :]}"
            return
