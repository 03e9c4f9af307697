"""Builds small archives, and the pieces that Office files share."""

import io
import zipfile

import pytest

import tabdown
from tabdown.errors import ConversionError

OPEN_XML = "http://schemas.openxmlformats.org"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{address}"'
    for prefix, address in {
        "w": f"{OPEN_XML}/wordprocessingml/2006/main",
        "p": f"{OPEN_XML}/presentationml/2006/main",
        "a": f"{OPEN_XML}/drawingml/2006/main",
        "c": f"{OPEN_XML}/drawingml/2006/chart",
        "dgm": f"{OPEN_XML}/drawingml/2006/diagram",
        "wp": f"{OPEN_XML}/drawingml/2006/wordprocessingDrawing",
        "m": f"{OPEN_XML}/officeDocument/2006/math",
        "r": f"{OPEN_XML}/officeDocument/2006/relationships",
        "mc": f"{OPEN_XML}/markup-compatibility/2006",
        "cx": "http://schemas.microsoft.com/office/drawing/2014/chartex",
        "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
        "v": "urn:schemas-microsoft-com:vml",
        "o": "urn:schemas-microsoft-com:office:office",
    }.items()
)


def pack(parts, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items() if isinstance(parts, dict) else parts:
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def unpack(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def root(tag, content, attributes=""):
    return f"<{tag} {NAMESPACES} {attributes}>{content}</{tag}>"


def relationships(targets):
    """`targets` maps each id to a kind and a target; one with a scheme is external."""
    entries = "".join(
        f'<Relationship Id="{identifier}" Target="{target}" '
        f'Type="{OPEN_XML}/officeDocument/2006/relationships/{kind}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for identifier, (kind, target) in targets.items()
    )
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{entries}</Relationships>'


def chart(series, title=""):
    heading = f"<c:title><c:tx><a:p><a:r><a:t>{title}</a:t></a:r></a:p></c:tx></c:title>"
    return root("c:chartSpace", f"<c:chart>{heading}<c:plotArea>{series}</c:plotArea></c:chart>")


def points(tag, values, code=None):
    cache = "c:numCache" if code else "c:strCache"
    entries = "".join(
        f'<c:pt idx="{index}"><c:v>{value}</c:v></c:pt>'
        for index, value in enumerate(values)
        if value is not None
    )
    stated = f"<c:formatCode>{code}</c:formatCode>" if code else ""
    return f"<c:{tag}><{cache}>{stated}{entries}</{cache}></c:{tag}>"


def markdown(data, **options):
    return tabdown.convert(data, **options).markdown.strip("\n")


def notices(data, **options):
    return [notice.code for notice in tabdown.convert(data, **options).notices]


def refusal(data, **options):
    with pytest.raises(ConversionError) as caught:
        tabdown.convert(data, **options)
    return caught.value.code
