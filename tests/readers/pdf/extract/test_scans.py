import io
import random

import numpy as np
import pytest
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader

from tabdown.readers.pdf.render import render_page
from tests.readers.pdf.builder import PROSE, Sheet
from tests.readers.pdf.extract.pages import read_page

STAMP = "Scanned with a phone"


def letter(lines=20, grey=0):
    sheet = Sheet()
    for line in range(lines):
        sheet.text(60, 100 + 16 * line, PROSE[line % 4][:100], grey=grey)
    return Image.fromarray(render_page(sheet.pdf(), None, 1, 2).pixels).convert("L")


def photograph():
    noise = np.frombuffer(random.Random(1).randbytes(120 * 160), np.uint8).reshape(160, 120)
    return Image.fromarray(noise).resize((1200, 1600), Image.BICUBIC).filter(ImageFilter.SMOOTH)


def over(picture, lines=(STAMP,), scale=1, **look):
    saved = io.BytesIO()
    picture.save(saved, "PNG", compress_level=1)
    sheet = Sheet().draw(lambda page: page.drawImage(ImageReader(saved), 0, 0, 600, 800 * scale))
    for line, text in enumerate(lines):
        sheet.text(60, 780 - 12 * line, text, **look)
    return read_page(sheet.pdf())


def test_a_stamp_does_not_hide_that_a_page_is_a_scan():
    page = over(letter())
    assert (page.scanned, page.typed_over) == (True, True)
    assert over(letter(grey=0.7)).scanned


def test_a_few_words_on_a_background_are_no_scan():
    assert not over(photograph()).scanned
    assert not over(letter(grey=0.93)).scanned


@pytest.mark.parametrize(("scale", "scanned"), [(0.65, True), (0.45, False)])
def test_a_picture_on_part_of_a_page_is_no_scan(scale, scanned):
    assert over(letter(), scale=scale).scanned == scanned


@pytest.mark.parametrize(("lines", "scanned"), [(2, True), (1, False)])
def test_a_motto_on_a_letterhead_is_no_scan(lines, scanned):
    assert over(letter(lines), ["7"]).scanned == scanned


@pytest.mark.parametrize(("lines", "scanned"), [(4, True), (6, False)])
def test_a_page_with_much_text_is_no_scan(lines, scanned):
    assert over(letter(), [PROSE[0][:100]] * lines).scanned == scanned


def test_a_text_layer_accounts_for_the_writing_under_it():
    sheet, saved = Sheet(), io.BytesIO()
    letter(3).save(saved, "PNG")
    sheet.draw(lambda page: page.drawImage(ImageReader(saved), 0, 0, 600, 800))
    for line in range(3):
        sheet.text(60, 100 + 16 * line, PROSE[line][:100], mode=3)
    assert not read_page(sheet.pdf()).scanned


def test_a_scrap_of_a_text_layer_is_not_kept_beside_what_ocr_reads():
    page = over(letter(), mode=3)
    assert (page.scanned, page.typed_over) == (True, False)
