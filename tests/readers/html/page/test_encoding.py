import pytest

from tabdown.readers.html import decode_html


@pytest.mark.parametrize(
    ("start", "text", "codec"),
    [
        ("<meta charset=ISO-8859-1>", "“œuf” 12 €", "cp1252"),
        ("<meta http-equiv=content-type content='text/html; charset=us-ascii'>", "é", "cp1252"),
        ('<meta charset="x-sjis">', "①日本語", "cp932"),
        ('<meta charset="gb2312">', "镕中文", "gb18030"),
        ('<meta charset="ks_c_5601-1987">', "똠한국", "cp949"),
        ('<meta charset="windows-874">', "ไทย", "cp874"),
        ('<meta charset="utf-16">', "é", "utf-8"),
        ('<meta charset="rot13">', "é", "utf-8"),
        ('<meta charset="utf-7">', "+AOk-", "utf-8"),
        ("<!-- <meta charset=koi8-r> --><meta charset=windows-1251>", "мир", "cp1251"),
        (f"<title>{'x' * 2000}</title><meta charset=koi8-r>", "мир", "koi8-r"),
        (f"<body>{'x' * 2000}<meta charset=koi8-r>", "мир", "utf-8"),
        ('<?xml version="1.0" encoding="iso-8859-2"?>', "łódź", "iso8859-2"),
        ("<p>", "é日本", "utf-8"),
        ("<p>", "この棚の本は貸し出しができません。受付でお尋ねください。", "cp932"),
    ],
)
def test_character_set(start, text, codec):
    assert decode_html((start + text).encode(codec)).text == start + text


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_byte_order_mark_overrules_the_label(codec):
    html = "<meta charset=windows-1252>é日本"
    assert decode_html(f"\ufeff{html}".encode(codec)).text == html


def test_a_named_character_set_overrules_the_label():
    assert decode_html("<meta charset=utf-8>ł".encode("cp1250"), "cp1250").text.endswith("ł")


def test_well_formed_xhtml_follows_its_declaration_and_not_a_stale_meta_tag():
    xhtml = '<?xml version="1.0" encoding="utf-8"?><html><meta charset="koi8-r"/>é</html>'
    assert decode_html(xhtml.encode()) == (xhtml, [])
