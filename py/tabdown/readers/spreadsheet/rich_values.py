"""Pictures in cells and linked data types, whose cells hold only the error #VALUE!."""

from tabdown.readers.ooxml.markup import S, integer
from tabdown.readers.ooxml.package import Part

_PICTURES = ("_localImage", "_webimage")
_TEXT_KEYS = ("_DisplayString", "Text")


def read_rich_values(main: Part) -> dict[int, str]:
    """The text of each, by the number that a cell cites; empty for a picture with no alt text."""
    structures = dict(enumerate(main.related("rdRichValueStructure").root))
    texts = {}
    for index, value in enumerate(main.related("rdRichValue").root):
        if (structure := structures.get(integer(value.get("s")))) is None:
            continue
        keys = (key.get("n") for key in structure)
        fields = dict(zip(keys, value.iterfind("{*}v"), strict=False))
        text = next((fields[key].text or "" for key in _TEXT_KEYS if key in fields), "")
        if text or structure.get("t") in _PICTURES:
            texts[index] = text.strip()
    if not texts:
        return {}
    metadata = main.related("sheetMetadata").root
    blocks = metadata.iterfind(f"{S}futureMetadata[@name='XLRICHVALUE']//{{*}}rvb")
    indexes = {place: integer(each.get("i")) for place, each in enumerate(blocks)}
    cited = metadata.iterfind(f"{S}valueMetadata/{S}bk/{S}rc")
    numbered = enumerate((indexes.get(integer(each.get("v")), -1) for each in cited), 1)
    return {number: texts[index] for number, index in numbered if index in texts}
