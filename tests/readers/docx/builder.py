"""Builds Word files from snippets of their XML."""

from tests.readers.archives import markdown, pack, relationships, root


def docx(body, links=None, files=None, **parts):
    """Each keyword is a kind of part, such as `styles`, and gives its content."""
    targets = {kind: (kind, f"{kind}.xml") for kind in parts} | (links or {})
    return pack(
        {
            "_rels/.rels": relationships({"main": ("officeDocument", "word/document.xml")}),
            "word/document.xml": root("w:document", f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": relationships(targets),
            **{f"word/{kind}.xml": root(f"w:{kind}", content) for kind, content in parts.items()},
            **{f"word/{name}": content for name, content in (files or {}).items()},
        }
    )


def converted(body, **parts):
    return markdown(docx(body, **parts))


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def run(text, properties=""):
    content = text if text.startswith("<") else f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>"


def para(content, properties="", style=None):
    named = val("pStyle", style) if style else ""
    runs = content if content.startswith("<") or not content else run(content)
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{runs}</w:p>"


def style(identifier, name=None, based_on=None, paragraph="", character=""):
    parent = val("basedOn", based_on) if based_on else ""
    return (
        f'<w:style w:styleId="{identifier}">{val("name", name or identifier)}{parent}'
        f"<w:pPr>{paragraph}</w:pPr><w:rPr>{character}</w:rPr></w:style>"
    )


def numbered(list_id=1, level=0):
    return f"<w:numPr>{val('ilvl', level)}{val('numId', list_id)}</w:numPr>"


def level(index, kind, pattern, more="", start=1):
    settings = val("start", start) + val("numFmt", kind) + val("lvlText", pattern)
    return f'<w:lvl w:ilvl="{index}">{settings}{more}</w:lvl>'


def definition(identifier, *levels):
    abstract = f'<w:abstractNum w:abstractNumId="{identifier}">{"".join(levels)}</w:abstractNum>'
    return abstract + instance(identifier, identifier)


def instance(identifier, abstract, overrides=""):
    return f'<w:num w:numId="{identifier}">{val("abstractNumId", abstract)}{overrides}</w:num>'


def cell(content, properties=""):
    blocks = content if content.startswith("<") else para(content)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{blocks}</w:tc>"


def row(*cells, properties=""):
    content = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def field(instruction, result=None, form=""):
    def mark(kind, content=""):
        return run(f'<w:fldChar w:fldCharType="{kind}">{content}</w:fldChar>')

    code = instruction if instruction.startswith("<") else instruction_run(instruction)
    shown = "" if result is None else mark("separate") + result
    return mark("begin", form) + code + shown + mark("end")


def instruction_run(text):
    return run(f"<w:instrText>{text}</w:instrText>")


def text_box(content):
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    return run(
        f'<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>{box}</w:drawing></mc:Choice>'
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent>"
    )
