import io
import struct
import warnings
import zipfile

import pytest

from tabdown.limits import Limits
from tests.readers.archives import chart, markdown, pack, refusal, unpack
from tests.readers.docx.builder import converted, docx, para, run

PARTS = unpack(docx(para("Hello")))
MAIN = "word/document.xml"
SMALL = Limits(inflated_mb=1)
DIRECTORY_ENTRY, DIRECTORY_END = b"PK\x01\x02", b"PK\x05\x06"


def patched(data, offset, layout, *values):
    changed = bytearray(data)
    struct.pack_into(layout, changed, offset, *values)
    return bytes(changed)


class Stream(io.BytesIO):
    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("target", [io.BytesIO, Stream])
@pytest.mark.parametrize("zip64", [False, True])
def test_data_descriptors_and_zip64_convert(target, zip64, monkeypatch):
    if zip64:
        monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    packed = target()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in PARTS.items():
            with archive.open(name, "w", force_zip64=zip64) as part:
                part.write(content)
    assert markdown(packed.getvalue()) == "Hello"


def test_names_in_another_case_or_with_backslashes_are_found():
    assert markdown(pack({k.upper().replace("/", "\\"): v for k, v in PARTS.items()})) == "Hello"


def test_large_pictures_do_not_count():
    assert markdown(pack(PARTS | {"word/media/a.bmp": bytes(3_000_000)}), limits=SMALL) == "Hello"


def test_markup_past_the_limit_is_refused_whatever_size_it_declares():
    data = pack({"a.xml": b" " * 3_000_000} | PARTS)
    assert refusal(data, limits=SMALL) == "inflates-too-far"
    understated = patched(patched(data, 22, "<I", 9), data.index(DIRECTORY_ENTRY) + 24, "<I", 9)
    assert refusal(understated, limits=SMALL) == "inflates-too-far"


def test_a_flood_of_tiny_elements_is_refused():
    assert refusal(docx("<a/>" * 200_000), limits=SMALL) == "inflates-too-far"


def test_citing_one_part_many_times_counts_each_time():
    body = para(run('<w:drawing><c:chart r:id="c"/></w:drawing>')) * 20
    data = docx(body, links={"c": ("chart", "c.xml")}, files={"c.xml": chart("", "x" * 100_000)})
    assert refusal(data, limits=SMALL) == "inflates-too-far"


def test_a_part_past_the_declared_count_is_refused():
    data = pack(PARTS | {"extra.xml": "<a/>"})
    fewer = patched(data, data.rindex(DIRECTORY_END) + 8, "<HH", len(PARTS), len(PARTS))
    assert refusal(fewer) == "ambiguous-archive"


def test_a_part_missing_from_the_directory_is_refused():
    packed = io.BytesIO(pack({"hidden.xml": "<a/>"} | PARTS))
    with zipfile.ZipFile(packed, "a") as archive:
        del archive.filelist[0]
        archive.writestr("more.xml", "<a/>")
    assert refusal(packed.getvalue()) == "ambiguous-archive"


@pytest.mark.parametrize("name", [MAIN, MAIN.upper(), f"/{MAIN}"])
def test_two_parts_of_one_name_are_refused(name):
    with warnings.catch_warnings(action="ignore"):
        data = pack([*PARTS.items(), (name, "<a/>")])
    assert refusal(data) == "ambiguous-archive"


@pytest.mark.parametrize(
    "offset", [8, 14, 18, 22, 30], ids=["method", "checksum", "packed", "size", "name"]
)
def test_a_local_header_that_disagrees_is_refused(offset):
    data = pack(PARTS)
    assert refusal(patched(data, offset, "B", data[offset] ^ 8)) == "ambiguous-archive"


def test_encrypted_damaged_and_oddly_packed_archives_are_named():
    data = pack(PARTS, zipfile.ZIP_STORED)
    assert refusal(patched(data, 6, "<H", 1)) == "encrypted-archive"
    assert refusal(data[:-30]) == "damaged"
    assert refusal(data.replace(b"Hello", b"Jello")) == "damaged"
    assert refusal(pack(PARTS | {MAIN: "<a><b></a>"})) == "damaged"
    assert refusal(pack(PARTS, zipfile.ZIP_BZIP2)) == "unsupported-compression"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", [MAIN, "word/unused.xml"])
def test_entities_are_refused_in_any_part_and_encoding(encoding, name):
    label = encoding.removesuffix("-be")
    xml = f'<?xml version="1.0" encoding="{label}"?><!--{" " * 5000}-->'
    xml += '<!DOCTYPE a [<!ENTITY e "x">]><a/>'
    assert refusal(pack(PARTS | {name: xml.encode(encoding)})) == "xml-entities"


def test_default_attributes_are_refused_like_entities():
    xml = '<!DOCTYPE a [<!ATTLIST a b CDATA "x">]><a/>'
    assert refusal(pack(PARTS | {MAIN: xml})) == "xml-entities"


def test_text_about_entities_is_only_text():
    assert "ENTITY" in converted(para(run('<w:t><![CDATA[<!ENTITY e "x">]]></w:t>')))
