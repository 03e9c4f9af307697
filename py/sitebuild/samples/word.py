"""Just enough WordprocessingML for a styled document with clauses, tables, links and footnotes."""

import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}"'
CLAUSE_LEVELS = (("decimal", "%1."), ("lowerLetter", "(%2)"))


def run(text: str, properties: str = "") -> str:
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def bold(text: str) -> str:
    return run(text, "<w:b/>")


def link(text: str) -> str:
    """Points at the one address that `word_file` is given."""
    words = run(text, '<w:color w:val="0B57D0"/><w:u w:val="single"/>')
    return f'<w:hyperlink r:id="link">{words}</w:hyperlink>'


def footnote_mark(number: int) -> str:
    return _raised(f'<w:footnoteReference w:id="{number}"/>')


def paragraph(*runs: str, style: str = "Normal", properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{"".join(runs)}</w:p>'


def heading(text: str, level: int) -> str:
    return paragraph(run(text), style=f"Heading{level}")


def clause(*runs: str, level: int = 0) -> str:
    numbering = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return paragraph(*runs, properties=numbering)


def table(header: Sequence[str], *rows: Sequence[str]) -> str:
    def row(runs: Iterable[str], properties: str = "") -> str:
        cells = "".join(f"<w:tc>{paragraph(each)}</w:tc>" for each in runs)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"

    sides = ("top", "bottom", "insideH")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="0F5D6B"/>' for side in sides)
    grid = f'<w:gridCol w:w="{9000 // len(header)}"/>' * len(header)
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>{borders}</w:tblBorders>'
        f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{row(map(bold, header), '<w:tblHeader/>')}"
        f"{''.join(row(map(run, cells)) for cells in rows)}</w:tbl>"
    )


def word_file(body: Iterable[str], footnotes: Sequence[str], address: str) -> bytes:
    mark = _raised("<w:footnoteRef/>")
    notes = "".join(
        f'<w:footnote w:id="{number}">{paragraph(mark, run(" " + text))}</w:footnote>'
        for number, text in enumerate(footnotes, 1)
    )
    related = {"styles": _styles(), "numbering": _numbering(), "footnotes": notes}
    contents = {"document": f"<w:body>{''.join(body)}</w:body>"} | related
    parts = {
        f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{content}</w:{name}>"
        for name, content in contents.items()
    }
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = {f"word/{name}.xml": f"{kind}.{name}+xml" for name in related}
    types["word/document.xml"] = f"{kind}.document.main+xml"
    targets = {name: (name, f"{name}.xml") for name in related} | {"link": ("hyperlink", address)}
    parts["word/_rels/document.xml.rels"] = relationships(targets)
    return office_file("word/document.xml", parts, types)


def office_file(main: str, parts: Mapping[str, str], types: Mapping[str, str]) -> bytes:
    overrides = "".join(f'<Override PartName="/{n}" ContentType="{t}"/>' for n, t in types.items())
    index = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default '
        'Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{overrides}</Types>",
        "_rels/.rels": relationships({"main": ("officeDocument", main)}),
    }
    return zip_file({**index, **parts})


def relationships(targets: Mapping[str, tuple[str, str]]) -> str:
    """From each identifier to its kind and its target."""
    items = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for name, (kind, target) in targets.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{items}</Relationships>'


def zip_file(parts: Mapping[str, str]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in parts.items():
            # ZipInfo carries a fixed date, so the same parts give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _raised(content: str) -> str:
    return f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr>{content}</w:r>'


def _styles() -> str:
    normal = (
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
        '<w:pPr><w:spacing w:before="60" w:after="80"/></w:pPr>'
        '<w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="22"/></w:rPr></w:style>'
    )
    return normal + "".join(
        f'<w:style w:type="paragraph" w:styleId="Heading{level}"><w:name w:val="heading {level}"/>'
        '<w:basedOn w:val="Normal"/><w:pPr><w:keepNext/><w:spacing w:before="280"/>'
        f'<w:outlineLvl w:val="{level - 1}"/></w:pPr>'
        f'<w:rPr><w:b/><w:color w:val="0F5D6B"/><w:sz w:val="{size}"/></w:rPr></w:style>'
        for level, size in ((1, 40), (2, 28))
    )


def _numbering() -> str:
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{label}"/>'
        f'<w:pPr><w:ind w:left="{480 * (level + 1)}" w:hanging="480"/></w:pPr></w:lvl>'
        for level, (kind, label) in enumerate(CLAUSE_LEVELS)
    )
    return (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
