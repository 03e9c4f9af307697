"""Fonts that change what text means: those of symbols, and those that mark code."""

import re

# Office stores a symbol either at its code in the font, or that far into this private block.
_PRIVATE_BLOCK = 0xF000
_PRIVATE = re.compile("[\uf020-\uf0ff]")
MONOSPACE_FONT = re.compile(
    r"courier|consol|menlo|monaco|\bmono\b|\bcode\b|sans typewriter|cascadia", re.IGNORECASE
)
UNKNOWN_SYMBOL = "\ufffd"
CHECK_BOXES = {"☐": False, "☑": True, "☒": True}


def _font(rows: dict[int, str]) -> dict[int, str]:
    """Each row gives the characters of consecutive codes."""
    known = {first + i: sign for first, signs in rows.items() for i, sign in enumerate(signs)}
    known[0x20] = " "
    return {
        block + code: known.get(code, UNKNOWN_SYMBOL)
        for code in range(0x20, 0x100)
        for block in (0, _PRIVATE_BLOCK)
    }


_FONTS = {
    "symbol": _font(
        {
            0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
            0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
            0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
            0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
            0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
            0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        }
    ),
    "wingdings": _font(
        {
            0x21: "✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄📄📄🗄⌛⌨🖱🖲💻🖴💾💾✇✍",
            0x40: "✍✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐🚩✈☼💧❄✝✞✝✠✡☪☯ॐ☸♈♉",
            0x60: "♊♋♌♍♎♏♐♑♒♓&&●❍■□☐❑❒⬧⧫◆❖⬥⌧⍓⌘❀✿❝❞",
            0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
            0x9E: "·•▪○○○◉◎❍▪☐✦✦★✶✴✹✵",
            0xD5: "⌫⌦⮘➢⮙⮛",
            0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑",
        }
    ),
    "wingdings 2": _font(
        {0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x95: "•••●○", 0xA2: "■☐"}
    ),
    "wingdings 3": _font({0x21: "←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷"}),
    "webdings": _font({0x33: "◀▶▲▼", 0x61: "✓", 0x63: "☐", 0x67: "■", 0x6E: "●", 0x72: "✗"}),
}
SYMBOL_FONTS = tuple(_FONTS)


def from_symbol_font(text: str, font: str) -> str:
    """What text shows when it is set in this font. A symbol that is not known is U+FFFD."""
    table = _FONTS.get(font.lower())
    return text.translate(table) if table else _PRIVATE.sub(UNKNOWN_SYMBOL, text)


def from_private_symbols(text: str, font: str) -> str:
    """For a font that applies only to the symbols in a run, and not to its letters."""
    return _PRIVATE.sub(lambda match: from_symbol_font(match[0], font), text)
