"""The charts and SmartArt that a document or a slide points to."""

from xml.etree.ElementTree import Element

from tabdown.limits import Limits
from tabdown.model import Block
from tabdown.readers.ooxml.charts import chart_blocks
from tabdown.readers.ooxml.diagrams import diagram_blocks
from tabdown.readers.ooxml.markup import CX, DGM, C, R
from tabdown.readers.ooxml.package import Part

GRAPHICS = (C + "chart", CX + "chart", DGM + "relIds")


def graphic_blocks(reference: Element, part: Part, limits: Limits, depth: int = 0) -> list[Block]:
    """`reference` has one of the tags in GRAPHICS. There are no blocks if its part is missing."""
    if reference.tag == DGM + "relIds":
        return diagram_blocks(part.follow(reference.get(R + "dm")).root, depth)
    chart = part.follow(reference.get(R + "id")).root
    return chart_blocks(chart, limits) if len(chart) else []
