"""Letters that are not set like the rest of their word: drop caps and drawn underscores."""

from dataclasses import replace

from tabdown.readers.pdf.elements.lines import by_baseline
from tabdown.readers.pdf.elements.measures import NEARLY_ALIGNED
from tabdown.readers.pdf.page import Box, Page, Span

_MAX_DROP_CAPS = 12  # on a page: each costs a search
_MIN_DROP_CAP = 17  # points: two lines of small text
_DROP_CAP_RATIO = 1.9  # to the size of the text beside it: two lines
_ONE_LETTER_WORDS = "AIOÀÈÉY"
# In points.
_MAX_UNDERSCORE = 6  # the width of a letter
_TOUCHING = 1.2  # the side bearings of two letters
# Common English words that open a text with a letter that is a word too, and their beginnings.
_JOINED_WORDS = frozenset(("an", "as", "at", "all", "and", "any", "are", "if", "in", "is", "it"))
_JOINED_STARTS = tuple(
    "about above abs acc across act add adv after again ago ahead aim air alm alo alr als alt alw "  # noqa: SIM905
    "ame amid amo ana anc ani ann ano ans ant any apart app april arc are arg aro arr art ask ass "
    "att aud aug aut ave avo awa ice ide ill ima imm imp inc ind inf ini inn ins int inv ire iro "
    "isl isr iss ita its it's it’s".split()
)


def lower_drop_caps(page: Page) -> Page:
    """Make a capital that is several lines tall the first letter of the first of them."""
    capitals = [
        span
        for span in page.spans
        if span.size > _MIN_DROP_CAP and len(span.text) == 1 and span.text.isupper()
    ]
    changed: dict[int, Span] = {}
    for capital in capitals[:_MAX_DROP_CAPS]:
        beside = [
            span
            for span in page.spans
            if _DROP_CAP_RATIO * span.size < capital.size
            and -NEARLY_ALIGNED < span.left - capital.right < span.size
            and capital.top < span.baseline < capital.baseline + span.size / 2
        ]
        if len({span.baseline for span in beside}) > 1:
            first = min(beside, key=by_baseline)
            changed[id(first)] = replace(first, spaced=_is_a_word(capital.text, first, page))
            changed[id(capital)] = replace(
                capital, right=first.left, baseline=first.baseline, size=first.size,
                font=first.font, edges=None,
            )  # fmt: skip
    if not changed:
        return page
    return replace(page, spans=[changed.get(id(span), span) for span in page.spans])


def _is_a_word(capital: str, rest: Span, page: Page) -> bool:
    """The gap after a drop cap is the same either way, so the spelling must tell."""
    if capital not in _ONE_LETTER_WORDS:
        return False
    word = rest.text.partition(" ")[0].strip(",.;:").lower()
    others = " ".join(span.text for span in page.spans if span is not rest).lower().split()
    joined = capital.lower() + word
    if joined in others or joined in _JOINED_WORDS:
        return False
    return (
        word in others or rest.spaced or (not joined.startswith(_JOINED_STARTS) and capital in "AI")
    )


def spell_underscores(page: Page) -> Page:
    """TeX's older fonts have no underscore, so it draws a short rule on the baseline."""
    bars: dict[int, list[Box]] = {}
    for bar in page.graphics.horizontals:
        if bar.right - bar.left < _MAX_UNDERSCORE:
            bars.setdefault(round(bar.top), []).append(bar)
    if not bars:
        return page
    spans = []
    for span in page.spans:
        level = round(span.baseline)
        for bar in bars.get(level, []) + bars.get(level - 1, []):
            if span.left < bar.left < span.right and not span.font.math:
                span = _with_underscore(span, bar)
        spans.append(span)
    return replace(page, spans=spans)


def _with_underscore(span: Span, bar: Box) -> Span:
    text = span.text
    for index in range(1, len(text) - 1):
        if text[index] == " " and abs(bar.left - span.extent(index - 1, index)[1]) < _TOUCHING:
            return replace(span, text=f"{text[:index]}_{text[index + 1 :]}")
    return span
