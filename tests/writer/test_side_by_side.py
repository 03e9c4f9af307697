"""The quick way with a line whose spans stand apart writes what the general way does."""

import random

import pytest

from tabdown.model import BOLD, CODE, ITALIC, PLAIN, STRIKE, SUPERSCRIPT, LineBreak, Math, Text
from tabdown.options import Options
from tabdown.writer import inline
from tabdown.writer.escaping import Setting
from tabdown.writer.references import References

WORDS = ["a", "b c", " ", " d ", ".", ", e", "f:", "(", "€", "~", "*", "[g]", "\n", "http://h.org"]
STYLES = [PLAIN, PLAIN, PLAIN, BOLD, ITALIC, STRIKE, CODE, BOLD | ITALIC, SUPERSCRIPT]
LINKS = [None, None, None, None, "http://h.org", "#i"]


def invent(chance):
    text = Text(*map(chance.choice, (WORDS, STYLES, LINKS)))
    return chance.choice([text] * 10 + [Math("x"), LineBreak()])


@pytest.mark.parametrize("setting", Setting)
def test_both_ways_agree(setting, monkeypatch):
    chance = random.Random(1)
    lines = [[invent(chance) for _ in range(chance.randint(1, 5))] for _ in range(5000)]

    def written():
        return [inline.write_inlines(each, setting, References(Options())) for each in lines]

    nested, general = inline._nested, []
    monkeypatch.setattr(inline, "_nested", lambda pieces: general.append(1) or nested(pieces))
    quickly = written()
    assert len(general) < 0.7 * len(lines)
    monkeypatch.setattr(inline, "_side_by_side", lambda pieces: None)
    assert quickly == written()
