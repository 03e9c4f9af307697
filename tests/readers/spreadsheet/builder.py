"""Builds workbooks from snippets of their XML."""

import struct
from string import ascii_uppercase

from tests.readers.archives import NAMESPACES, OPEN_XML, pack, relationships

FORMATS = ("General", "0.0%", "yyyy-mm-dd", "yyyy-mm-dd hh:mm", "[h]:mm", "00000", '0"%"')
FONTS = ("", "<b/>", "<strike/>")
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def part(tag, content):
    return f'<{tag} xmlns="{OPEN_XML}/spreadsheetml/2006/main" {NAMESPACES}>{content}</{tag}>'


def cell(reference, value, code="General"):
    if isinstance(value, str):
        return f'<c r="{reference}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{reference}" s="{FORMATS.index(code)}"><v>{value}</v></c>'


def grid(*rows):
    return "".join(
        f'<row r="{number}">'
        + "".join(
            cell(f"{letter}{number}", value)
            for letter, value in zip(ascii_uppercase, row, strict=False)
            if value is not None
        )
        + "</row>"
        for number, row in enumerate(rows, 1)
    )


def styled(reference, font, text):
    """`font` is one of FONTS."""
    style = len(FORMATS) + FONTS.index(font)
    return f'<c r="{reference}" s="{style}" t="inlineStr"><is>{text}</is></c>'


def xlsx(rows, after="", files=None, before="", settings="", related=None):
    codes = "".join(
        f"<numFmt numFmtId='{200 + n}' formatCode='{c}'/>" for n, c in enumerate(FORMATS)
    )
    styles = "".join(f'<xf numFmtId="{200 + n}"/>' for n in range(len(FORMATS)))
    styles += "".join(f'<xf fontId="{n}"/>' for n in range(len(FONTS)))
    fonts = "".join(f"<font>{each}</font>" for each in FONTS)
    sheets = '<sheet name="S" r:id="s"/><sheet name="Private" state="hidden" r:id="h"/>'
    targets = {
        "s": ("worksheet", "s.xml"),
        "h": ("worksheet", "h.xml"),
        "y": ("styles", "styles.xml"),
        **(related or {}),
    }
    return pack(
        {
            "_rels/.rels": relationships({"m": ("officeDocument", "xl/workbook.xml")}),
            "xl/workbook.xml": part("workbook", f"<sheets>{sheets}</sheets>{settings}"),
            "xl/_rels/workbook.xml.rels": relationships(targets),
            "xl/styles.xml": part(
                "styleSheet",
                f"<numFmts>{codes}</numFmts><fonts>{fonts}</fonts><cellXfs>{styles}</cellXfs>",
            ),
            "xl/s.xml": part("worksheet", f"{before}<sheetData>{rows}</sheetData>{after}"),
            "xl/h.xml": part("worksheet", f"<sheetData>{grid(['secret'])}</sheetData>"),
            **(files or {}),
        }
    )


def ods(rows, styles=""):
    prefixes = " ".join(f'xmlns:{n}="{ODF}:{n}:1.0"' for n in ("office", "table", "text", "style"))
    prefixes += f' xmlns:fo="{ODF}:xsl-fo-compatible:1.0" xmlns:number="{ODF}:datastyle:1.0"'
    hidden = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    )
    tables = f'<table:table table:name="S">{rows}</table:table><table:table table:style-name="h"/>'
    return pack(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document-content {prefixes}><office:automatic-styles>"
            f"{hidden}{styles}</office:automatic-styles>{tables}"
            "</office:document-content>",
        }
    )


def record(kind, content=b""):
    return struct.pack("<HH", kind, len(content)) + content


def number(row, column, value):
    return record(0x203, struct.pack("<HHHd", row, column, 0, value))


def xls(cells, shared=b"", name="Workbook"):
    """One sheet, in an OLE2 file of a table sector, a directory sector and the stream."""

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def book(offset):
        listed = record(0x85, struct.pack("<IHBB", offset, 0, 1, 0) + b"S")
        return begin(0x5) + listed + shared + record(0xA)

    def entry(label, kind, child, start, size):
        encoded = f"{label}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBBiii36xiQ", encoded, len(encoded), kind, 1, -1, -1, child, start, size
        )

    stream = book(len(book(0))) + begin(0x10) + cells + record(0xA)
    sectors = max(-(-len(stream) // 512), 8)
    header = struct.pack(
        "<8s16xHHHHH6xIIIIIiIiII",
        *(
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
            0x3E,
            3,
            0xFFFE,
            9,
            6,
            0,
            1,
            1,
            0,
            4096,
            -2,
            0,
            -2,
            0,
            0,
        ),
    )
    chain = struct.pack(f"<{sectors + 2}i", -3, -2, *range(3, sectors + 2), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry(name, 2, -1, 2, sectors * 512)
    return (
        header.ljust(512, b"\xff")
        + chain.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(sectors * 512, b"\0")
    )
