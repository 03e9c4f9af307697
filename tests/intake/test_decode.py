import pytest

from tabdown.intake.decode import decode_file, decode_text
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
        ("id,temp\n1,20°C\n2,5µm\n", "cp1252"),
        ("late;Smith;it’s;398,50\nJones;Green;Taylor;735,50\nBath;£20;Brown;1,50\n", "cp1252"),
        ("名前,年齢,住所\n佐藤太郎,30,東京\n三木英子,25,大阪\n", "cp932"),
        ("имя;город\nИван;Москва\n", "cp1251"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy, a všichni ho slyšeli.\n", "cp1250"),
    ],
)
def test_short_files_are_read_in_their_own_encoding(text, encoding):
    assert decode_text(text.encode(encoding), Limits()) == text


@pytest.mark.parametrize(("encoding", "count"), [("utf-8", 0), ("utf-16", 0), ("cp1252", 1)])
def test_only_a_guess_gives_a_notice(encoding, count):
    assert len(decode_file("item,price\ncrème,£5\n".encode(encoding), Limits())[1]) == count
