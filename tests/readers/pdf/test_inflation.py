"""Streams that inflate past the limit, however they are wrapped."""

import base64
import io
import random
import zlib

import pytest
from pypdf import PdfWriter
from pypdf._codecs._codecs import LzwCodec

import tabdown
from tabdown.errors import ConversionError
from tabdown.limits import MEGABYTE, Limits
from tests.readers.pdf.builder import blocks, raw_pdf, show

CONTENT = show(60, 100, "Small.").encode().ljust(MEGABYTE + 1024)


def run_length(data):
    runs = (data[start : start + 128] for start in range(0, len(data), 128))
    return b"".join(b"\x81 " if run == b" " * 128 else bytes([len(run) - 1]) + run for run in runs)


ENCODERS = {
    "FlateDecode": zlib.compress,
    "ASCII85Decode": lambda data: base64.a85encode(data, wrapcol=72) + b"~>",
    "AHx": lambda data: data.hex().encode() + b">",
    "LZWDecode": LzwCodec().encode,
    "RunLengthDecode": run_length,
}


def wrapped(data, filters, entries=""):
    for name in reversed(filters.split()):
        data = ENCODERS[name](data)
    names = " ".join(f"/{name}" for name in filters.split())
    head = f"<< /Length {len(data)} /Filter [{names}] {entries} >>"
    return f"{head}\nstream\n{data.decode('latin-1')}\nendstream"


def page_of(filters):
    return raw_pdf("", objects=[wrapped(CONTENT, filters)]).replace(b"Contents 4", b"Contents 5")


def encrypted(data, password):
    writer, output = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(output)
    return output.getvalue()


def assert_limit_holds(data, **options):
    with pytest.raises(ConversionError, match="inflates past the limit of 1 MB"):
        tabdown.convert(data, limits=Limits(inflated_mb=1), **options)
    assert blocks(data, limits=Limits(inflated_mb=2), **options) == ["Small."]


@pytest.mark.parametrize(
    "filters",
    [
        "FlateDecode",
        "FlateDecode FlateDecode",
        "ASCII85Decode FlateDecode",
        "AHx FlateDecode",
        "FlateDecode RunLengthDecode",
        "LZWDecode",
    ],
)
def test_a_stream_is_measured_through_its_filters(filters):
    assert_limit_holds(page_of(filters))


@pytest.mark.parametrize("password", ["", "tern"])
def test_an_encrypted_stream_is_measured(password):
    assert_limit_holds(encrypted(page_of("FlateDecode"), password), password=password)


def test_a_stream_too_large_to_decrypt_safely_is_refused_only_when_encrypted():
    noise = random.Random(1).randbytes(MEGABYTE)
    metadata = wrapped(noise, "FlateDecode", "/Type /Metadata /Subtype /XML")
    data = raw_pdf(show(60, 100, "Small."), objects=[metadata], catalog="/Metadata 5 0 R")
    assert blocks(data) == ["Small."]
    with pytest.raises(ConversionError, match="too large to open safely"):
        tabdown.convert(encrypted(data, ""))
