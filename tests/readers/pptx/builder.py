"""Builds PowerPoint files from snippets of their XML."""

from tests.readers.archives import pack, relationships, root

BULLETED = "".join(f'<a:lvl{n}pPr><a:buChar char="•"/></a:lvl{n}pPr>' for n in (1, 2))


def tree(shapes):
    return f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>"


def pptx(*slides, hidden=(), layout="", notes=None, files=None, size=""):
    """Slides are stored in the reverse of the order in which they are shown."""
    names = [f"s{len(slides) - index}" for index in range(len(slides))]
    listed = "".join(f'<p:sldId r:id="{name}"/>' for name in names)
    links = {"l": ("slideLayout", "layout.xml"), "web": ("hyperlink", "https://example.org/")}
    links |= {"n": ("notesSlide", "notes.xml"), "c": ("chart", "c.xml"), "k": ("comments", "k.xml")}
    parts = {
        "presentation.xml": root("p:presentation", f"<p:sldIdLst>{listed}</p:sldIdLst>{size}"),
        "_rels/presentation.xml.rels": relationships({n: ("slide", f"{n}.xml") for n in names}),
        "layout.xml": root("p:sldLayout", tree(layout)),
        "_rels/layout.xml.rels": relationships({"m": ("slideMaster", "master.xml")}),
        "master.xml": root(
            "p:sldMaster", f"<p:txStyles><p:bodyStyle>{BULLETED}</p:bodyStyle></p:txStyles>"
        ),
        "notes.xml": root("p:notes", tree(notes or "")),
    }
    for number, (name, shapes) in enumerate(zip(names, slides, strict=True), 1):
        parts[f"{name}.xml"] = root("p:sld", tree(shapes), 'show="0"' if number in hidden else "")
        parts[f"_rels/{name}.xml.rels"] = relationships(links)
    return pack({f"ppt/{name}": content for name, content in (parts | (files or {})).items()})


def line(text, level=0, bullet=""):
    runs = text if text.startswith("<") else f"<a:r><a:t>{text}</a:t></a:r>"
    return f'<a:p><a:pPr lvl="{level}">{bullet}</a:pPr>{runs}</a:p>'


def frame(left, top, width=100, height=100):
    return f'<a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'


def shape(text, slot=None, at=None, names=""):
    holder = "" if slot is None else f"<p:ph {slot}/>"
    return (
        f"<p:sp><p:nvSpPr><p:cNvPr {names}/><p:nvPr>{holder}</p:nvPr></p:nvSpPr>"
        f"<p:spPr>{frame(*at) if at else ''}</p:spPr>"
        f"<p:txBody>{text if text.startswith('<a:p>') else line(text)}</p:txBody></p:sp>"
    )


def title(text):
    return shape(text, 'type="title"')
