"""Finds the text that may be on a layer that is switched off. PDFium only knows when it draws."""

import ctypes
import re
from functools import cached_property
from typing import Any

import numpy as np

from tabdown.readers.pdf.extract.bulk import Array, address
from tabdown.readers.pdf.extract.dictionaries import mentions
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.marked import find_marks, read_mark_values
from tabdown.readers.pdf.extract.objects import Contents, Objects, read_bounds
from tabdown.readers.pdf.extract.opening import look_into
from tabdown.readers.pdf.extract.probes import Canvas

# What can switch a layer off: a list of them, a default, a view setting or a negated condition.
_SWITCH = re.compile(
    rb"/(?:OFF\s*(?:\[\s*)?\d|(?:Base|View)State\s*/OFF|A(?:ll|ny)Off|VE\s*\[\s*/)"
)
_FORM_ON_LAYER = re.compile(rb"/OC\s*(?:<<|\d+\s+\d+\s+R)")
_NAME_KEY = ctypes.c_char_p(b"Name")
_MAX_NAME = 256  # bytes
_MAX_PROBED = 500  # shapes on a page; more are a drawing, of which nothing becomes text


class Layers:
    """Of a file in which some are off."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.hold_forms = bool(_FORM_ON_LAYER.search(data))  # which no mark shows

    @cached_property
    def shown(self) -> frozenset[bytes]:
        """The names that only layers which are on have. It is slow in a file of many objects."""
        try:
            return _shown_names(look_into(self._data).root_object["/OCProperties"])
        except Exception:  # pypdf raises errors of every kind on broken input
            return frozenset()


def read_layers(data: bytes) -> Layers | None:
    return Layers(data) if mentions(data, _SWITCH) else None


def _shown_names(properties: Any) -> frozenset[bytes]:
    settings = properties["/D"]
    off, on = (settings[key] if key in settings else () for key in ("/OFF", "/ON"))  # noqa: SIM401
    shown: set[bytes] = set()
    others: set[bytes] = set()
    for layer in properties["/OCGs"]:
        is_on = layer not in off and (settings.get("/BaseState") != "/OFF" or layer in on)
        in_doubt = "/Usage" in layer.get_object() and "/View" in layer["/Usage"]
        (shown if is_on and not in_doubt else others).add(layer["/Name"].original_bytes)
    return frozenset(shown - others)


def drop_hidden_shapes(
    contents: Contents, layers: Layers | None, frame: Frame, canvas: Canvas
) -> Contents:
    """Otherwise a hidden tick would tick its box, and a hidden rule would make a table."""
    shapes = contents.shapes
    doubted = may_be_off(layers, shapes, contents).nonzero()[0][:_MAX_PROBED] if layers else ()
    if not len(doubted):
        return contents
    suspects = shapes.select(np.array(doubted))
    boxes = np.array(frame.place(*read_bounds(suspects)))
    kept = np.ones(len(shapes.handles), bool)
    kept[doubted] = ~canvas.show_nothing_of(suspects.handles, boxes)
    return contents._replace(shapes=shapes.select(kept))


def may_be_off(layers: Layers, objects: Objects, contents: Contents) -> Array:
    doubted = np.zeros(len(objects.handles), bool)
    owners, marks = find_marks("OC", objects, contents)
    distinct, copies = np.unique(marks, return_inverse=True)
    names = read_mark_values(
        "FPDFPageObjMark_GetParamBlobValue", distinct, address(_NAME_KEY), size=_MAX_NAME
    )
    doubted[owners[np.array([name not in layers.shown for name in names], bool)[copies]]] = True
    return doubted | (objects.owners >= 0) if layers.hold_forms else doubted
