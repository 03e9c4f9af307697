import pytest

from tabdown.readers.grid import is_quantity
from tabdown.readers.ooxml.number_formats import NumberFormat

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
MILLIONS = '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0'


@pytest.mark.parametrize(
    ("code", "number", "written"),
    [
        ("$#,##0.00", 1234.5, "$1234.50"),
        ("$#,##0", 1234.567, "$1234.567"),
        ("#,##0.00\\ [$€-407]", -99.9, "-99.90 €"),
        (ACCOUNTING, -5, "-$5.00"),
        (ACCOUNTING, 0, "$0.00"),
        ('0 "days"', 5, "5 days"),
        ('General "m"', 3, "3 m"),
        ("#,##0,;(#,##0,)", -1200500, "-1200.5"),
        (MILLIONS, 2500000, "2.5M"),
        (MILLIONS, 2500, "2.5K"),
        (MILLIONS, 25, "25"),
        ('0.00" Cr";0.00" Dr"', -5, "5.00 Dr"),
        ("+0.0%;-0.0%", -0.05, "-5.0%"),
        ("0.00%", -0.00001, "0.00%"),
        ("000-00-0000", 12345678, "012-34-5678"),
        ("[<=9999999]###-####;(###) ###-####", 2125550100, "(212) 555-0100"),
        ('"INV-"0000', 42, "INV-0042"),
        ('"Yes";;"No"', 0, "No"),
        ("0" + "," * 200, 0, "0"),
        (";;;", 7, "7"),
        ("# ?/?", 1.5, "1.5"),
        ("0.00E+00", 12345678, "12345678"),
        ("0.00", 0.1 + 0.2 - 0.3, "0"),
        ("h:mm", 1.25, "06:00"),
        ("d mmm yyyy", 59, "1900-02-28"),
    ],
)
def test_a_number_keeps_what_its_format_means(code, number, written):
    assert NumberFormat(code).spell(number) == written


def test_dates_can_count_from_1904():
    assert NumberFormat("d/m/yy", from_1904=True).spell(43860) == "2024-01-31"


def test_a_number_with_a_unit_is_still_a_quantity():
    assert is_quantity(NumberFormat('0 "kg"').spell(5))
