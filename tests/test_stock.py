"""A PDF gives the same result however its reading is shared out, and is read only once."""

import io
import json
import os
import random
from contextlib import closing
from functools import cache

import pypdfium2
import pytest

import tabdown
from tabdown import spreading
from tabdown.options import Options
from tabdown.pool import start_fresh, start_quickly
from tabdown.readers.pdf import lay_out_ahead
from tabdown.readers.pdf.extract import pages as reading
from tabdown.readers.pdf.extract.pages import OpenPdf, read_into
from tabdown.readers.pdf.layout import flow, lining
from tabdown.report import describe
from tabdown.stock import Stock
from tests import command
from tests.command import CASES, ROOT
from tests.readers.pdf.builder import PROSE, Sheet


@cache
def long_pdf(pages):
    sheet = Sheet()
    for number in range(1, pages + 1):
        sheet.new_page() if number > 1 else None
        sheet.text(60, 130, f"Crossing {number}", "Helvetica-Bold", 14)
        sheet.prose(170, [PROSE[number % 4], PROSE[(number + 1) % 4]])
        sheet.text(290, 770, str(number))
    return sheet.pdf()


@cache
def medley():
    """The pages of many typesetters, with fonts that are judged by what they have shown so far."""
    joined, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for path in sorted((ROOT / "tests" / "golden").glob("*.pdf")):
        joined.import_pages(pypdfium2.PdfDocument(path))
    joined.save(file)
    return file.getvalue()


def outcome(data, **options):
    result = tabdown.convert(data, **options)
    return describe(result), result.spans, result.document.doubts


def test_stretches_read_apart_and_in_any_order_give_the_same_result():
    stock, options = Stock(), Options()
    with closing(OpenPdf(medley(), options)) as file:
        stretches = file.stretches(options)
    assert len(stretches) > 3
    for stretch in random.Random(1).sample(stretches, len(stretches)):
        own = Stock()
        with closing(OpenPdf(medley(), options)) as file:
            read_into(own, file, [stretch], options, lambda done: None)
        stock.take(own.pack())
    assert outcome(medley(), stock=stock) == outcome(medley())


def laid_out_as_read(data, **keywords):
    stock, options = Stock(), Options(**keywords)
    with closing(OpenPdf(data, options)) as file:
        for stretch in file.stretches(options):
            read_into(stock, file, [stretch], options, lambda done: None)
            lay_out_ahead(file, stock, options, lambda: None)
    return stock


@pytest.mark.parametrize("options", [{}, {"keep_headers": True, "comments": True}])
def test_pages_laid_out_ahead_give_the_same_result(options):
    stock = laid_out_as_read(medley(), **options)
    assert outcome(medley(), stock=stock, **options) == outcome(medley(), **options)


def test_a_header_that_only_later_pages_repeat_is_still_left_out():
    sheet = Sheet()
    for number in range(1, 13):
        sheet.new_page() if number > 1 else None
        sheet.text(60, 40, "Harbour accounts") if number >= 8 else None
        sheet.prose(170, [PROSE[number % 4], PROSE[(number + 1) % 4]])
    data = sheet.pdf()
    assert "Harbour accounts" in tabdown.convert(data, pages="1-8").markdown
    assert "Harbour accounts" not in tabdown.convert(data, stock=laid_out_as_read(data)).markdown


def test_pages_laid_out_ahead_are_not_laid_out_again(monkeypatch):
    expected, stock = outcome(long_pdf(30)), laid_out_as_read(long_pdf(30))
    monkeypatch.delattr(lining, "chain_spans")
    monkeypatch.delattr(flow, "find_aligned_tables")
    assert outcome(long_pdf(30), stock=stock) == expected


@pytest.mark.parametrize("data", [medley, (CASES / "sticky-note.pdf").read_bytes])
def test_another_option_does_not_open_the_file_again(data, monkeypatch):
    choices = [{"comments": True}, {"keep_headers": True, "keep_hyphens": True}, {}]
    expected = [outcome(data(), **each) for each in choices]
    first, stock = Stock(), Stock()
    tabdown.convert(data(), stock=first)
    stock.take(first.pack())
    monkeypatch.delattr(reading, "OpenPdf")
    assert [outcome(data(), stock=stock, **each) for each in choices] == expected


def test_another_range_reads_only_the_stretches_that_it_cuts():
    stock = Stock()
    tabdown.convert(long_pdf(30), stock=stock)
    before = set(stock.pages)
    assert outcome(long_pdf(30), pages="7-24", stock=stock) == outcome(long_pdf(30), pages="7-24")
    assert set(stock.pages) - before == {(7, 8)}


@pytest.mark.parametrize("start", [start_quickly, start_fresh])
def test_other_processes_read_their_share(start, monkeypatch):
    monkeypatch.setattr(spreading, "PAGES_PER_FRESH_START", 12)
    [job] = spreading.spread([spreading.Job(b"", {}, print)], 3, start)
    read, here = OpenPdf.read, []
    monkeypatch.setattr(OpenPdf, "read", lambda file, own: here.append(own[0]) or read(file, own))
    shared = outcome(long_pdf(40), **job.options)
    assert here == [1, 25]
    assert shared == outcome(long_pdf(40))


def test_a_crash_in_another_process_refuses_the_file(monkeypatch):
    [job] = spreading.spread([spreading.Job(b"", {}, print)], 2, start_quickly)
    read = OpenPdf.read
    monkeypatch.setattr(OpenPdf, "read", lambda f, own: os._exit(1) if 9 in own else read(f, own))
    with pytest.raises(tabdown.ConversionError, match="crashed"):
        tabdown.convert(long_pdf(24), **job.options)


def test_the_command_gives_the_same_on_one_core_and_on_three(tmp_path):
    (tmp_path / "a.pdf").write_bytes(medley())
    one, three = (
        command.tabdown("convert", tmp_path / "a.pdf", "--json", "--blocks", "--jobs", jobs).stdout
        for jobs in (1, 3)
    )
    assert json.loads(one)["markdown"] == tabdown.convert(medley()).markdown
    assert one == three
