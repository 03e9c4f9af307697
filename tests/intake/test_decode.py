import pytest

import tabdown
from tabdown.intake.decode import decode
from tests.readers.archives import markdown, notices, refusal

POLISH = "Imię;Miasto\nŁukasz;Łódź\nMałgorzata;Kraków\nPaweł;Gdańsk\n"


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
        ("name,city\nAda,Rome\n", "utf-32"),
        ("\x1b[31mred\x1b[0m\n", "ascii"),
        ("a,b\n1,2\n\x1a", "ascii"),
        ("GIF89a – a format\n", "utf-8"),
        ("Name;Straße;Betrag\nJäger;Hauptstraße;955,31 €\nMeier;Hauptstraße;625,49 €\n", "cp1252"),
        ("Ad;Şehir\nIşıl;Eskişehir\nAyşe;İstanbul\nMehmet;Aydın\n", "cp1254"),
        (POLISH, "cp1250"),
        ("late;Smith;it’s;398,50\nJones;Green;Taylor;735,50\nBath;£20;Brown;1,50\n", "cp1252"),
        ("名前,年齢,住所\n佐藤太郎,30,東京\n三木英子,25,大阪\n", "cp932"),
        ("имя;город\nИван;Москва\n", "cp1251"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy, a všichni ho slyšeli.\n", "cp1250"),
    ],
)
def test_short_files_are_read_in_their_own_encoding(text, encoding):
    assert decode(text.encode(encoding), None).text == text


@pytest.mark.parametrize(
    ("text", "encoding", "count"),
    [("crème", "utf-8", 0), ("crème", "utf-16", 0), ("cream", "cp1252", 0), ("crème", "cp1252", 1)],
)
def test_only_a_guess_gives_a_notice(text, encoding, count):
    assert len(decode(f"item,price\n{text},5\n".encode(encoding), None).notices) == count


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.md", "a.html"])
def test_a_guess_is_named_and_can_be_overruled(name):
    data = POLISH.encode("cp1250")
    [notice] = tabdown.convert(data, name=name).notices
    assert (notice.code, "windows-1250" in notice.message) == ("guessed-encoding", True)
    assert "£ukasz" in markdown(data, name=name, charset="latin1")
    assert notices(data, name=name, charset="latin1") == []


def test_an_accent_far_into_a_file_counts():
    text = "plain words\n" * 30_000 + "café"
    assert decode(text.encode(), None).text == text


def test_a_bad_byte_costs_one_character():
    assert decode(b"Jos\xc3\xa9 \xff Z\xc3\xbc", "utf-8").text == "José \ufffd Zü"


def test_a_file_cut_inside_a_character_keeps_the_rest():
    assert decode("é日本".encode()[:-1], None).text == "é日\ufffd"


def test_a_byte_order_mark_overrules_the_named_character_set():
    assert decode("é".encode("utf-8-sig"), "cp1250").text == "é"


def test_a_character_set_that_the_web_lacks_can_be_named():
    assert decode("Köln".encode("cp850"), "cp850").text == "Köln"


@pytest.mark.parametrize("name", ["klingon", "base64", "idna", "a\0"])
def test_an_unknown_character_set_is_refused(name):
    assert refusal(b"text", charset=name) == "unknown-charset"


def test_bytes_that_are_not_text_are_refused():
    assert refusal(bytes(range(256)), name="a.txt") == "not-text"
