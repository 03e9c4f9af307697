"""Finds the objects that lie in marked content of some name, such as a layer or an artifact."""

import ctypes

import numpy as np

from tabdown.readers.pdf.extract.bulk import Array, address, call_each, children
from tabdown.readers.pdf.extract.objects import Contents, Objects


def find_marks(name: str, objects: Objects, contents: Contents) -> tuple[Array, Array]:
    """For each such mark on an object or on a form around it: the object's index, and the mark."""
    found = [_own_marks(name, objects.handles)]
    for inside, forms in contents.ancestors(objects):
        owners, marks = _own_marks(name, contents.forms.handles[forms])
        found.append((inside[owners], marks))
    owners, marks = map(np.concatenate, zip(*found, strict=True))
    return owners, marks


def _own_marks(name: str, handles: Array) -> tuple[Array, Array]:
    owners, places = children(call_each("FPDFPageObj_CountMarks", len(handles), handles).clip(0))
    marks = call_each("FPDFPageObj_GetMark", len(owners), handles[owners], places)
    wanted = name.encode("utf-16-le")
    named = read_mark_values("FPDFPageObjMark_GetName", marks, size=len(wanted) + 2) == wanted
    return owners[named], marks[named]


def read_mark_values(function: str, marks: Array, *arguments: int, size: int) -> Array:
    """Undecoded, and empty for any that outgrows `size`."""
    values, length = np.zeros(len(marks), f"S{size}"), ctypes.c_ulong()
    buffers = range(values.ctypes.data, values.ctypes.data + values.nbytes, size)
    call_each(function, len(marks), marks, *arguments, buffers, size, address(ctypes.byref(length)))
    return values
