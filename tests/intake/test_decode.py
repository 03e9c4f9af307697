import pytest

from tabdown.intake.decode import decode_text
from tabdown.limits import Limits


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,city\nAda 👩‍💻 ✅,Köln\n", "utf-8"),
        ("a,b\n€,→\n", "utf-8"),
        ("a,b\n€,→\n", "utf-8-sig"),
        ("name,city\nAda,Rome\n", "utf-16"),
        ("name,city\nAda,Rome\n", "utf-16-le"),
        ("name;city\nHélène;Besançon\nJosé;São Paulo\n", "cp1252"),
        ("item,price\ncrème,£5\n", "cp1252"),
        ("имя;город\nИван;Москва\n", "cp1251"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy, a všichni ho slyšeli.\n", "cp1250"),
    ],
)
def test_short_files_are_read_in_their_own_encoding(text, encoding):
    assert decode_text(text.encode(encoding), Limits()) == text
