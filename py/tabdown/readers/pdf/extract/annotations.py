"""Reads what lies over a page: links, the values of form fields and typed-on text."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import Array, address, call_each, read_strings, read_structs
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.page import Box, Font, Span

_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TICKED_KINDS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED_KINDS = (
    pdfium.FPDF_FORMFIELD_TEXTFIELD,
    pdfium.FPDF_FORMFIELD_COMBOBOX,
    pdfium.FPDF_FORMFIELD_LISTBOX,
)
_PASSWORD_FIELD = 1 << 13


class Link(NamedTuple):
    box: Box
    url: str


class Annotations(NamedTuple):
    links: list[Link]
    entries: list[tuple[Box, str]]  # text that was filled in


def read_annotations(page: pypdfium2.PdfPage, frame: Frame) -> Annotations:
    count = pdfium.FPDFPage_GetAnnotCount(page.raw)
    if count <= 0:
        return Annotations([], [])
    handles = call_each("FPDFPage_GetAnnot", count, address(page.raw), range(count))
    try:
        kinds = call_each("FPDFAnnot_GetSubtype", count, handles)
        links = _read_links(page, frame, handles[kinds == pdfium.FPDF_ANNOT_LINK])
        filled = (kinds == pdfium.FPDF_ANNOT_WIDGET) | (kinds == pdfium.FPDF_ANNOT_FREETEXT)
        entries = [
            (box, text)
            for handle, box in zip(
                handles[filled].tolist(), _read_boxes(frame, handles[filled]), strict=True
            )
            if (text := " ".join(_read_entry(page.pdf, handle).split()))
        ]
        return Annotations(links, entries)
    finally:
        call_each("FPDFPage_CloseAnnot", count, handles)


def entry_spans(entries: list[tuple[Box, str]], printed: list[Span]) -> list[Span]:
    """Set each entry on the baseline of its label, if that stands beside it."""
    spans = []
    order = printed[-1].order if printed else 0
    for box, text in entries:
        beside = [span for span in printed if box.top < span.baseline < box.bottom + 2]
        label = min(beside, key=lambda span: abs(span.right - box.left), default=None)
        size = label.size if label else printed[-1].size if printed else 10
        baseline = label.baseline if label else min(box.top + 1.1 * size, box.bottom)
        right = min(box.right, box.left + 0.5 * size * len(text))
        spans.append(Span(text, box.left, right, baseline, size, Font(), spaced=True, order=order))
    return spans


def _read_boxes(frame: Frame, handles: Array) -> list[Box]:
    if not len(handles):
        return []
    corners = read_structs("FPDFAnnot_GetRect", len(handles), handles, floats=4)
    return _place(frame, corners[0::2], corners[1::2])


def _place(frame: Frame, xs: Array, ys: Array) -> list[Box]:
    sides = frame.place(xs.min(axis=0), ys.min(axis=0), xs.max(axis=0), ys.max(axis=0))
    return list(map(Box, *(side.tolist() for side in sides)))


def _read_links(page: pypdfium2.PdfPage, frame: Frame, handles: Array) -> list[Link]:
    links = call_each("FPDFAnnot_GetLink", len(handles), handles)
    actions = call_each("FPDFLink_GetAction", len(links), links)
    outward = call_each("FPDFAction_GetType", len(links), actions) == pdfium.PDFACTION_URI
    links, actions, boxes = links[outward], actions[outward], _read_boxes(frame, handles[outward])
    if not len(links):
        return []
    document = address(page.pdf.raw)
    urls = read_strings("FPDFAction_GetURIPath", len(links), document, actions, encoding="utf-8")
    quads = call_each("FPDFLink_CountQuadPoints", len(links), links).tolist()
    found = []
    for box, link, url, count in zip(boxes, links.tolist(), urls, quads, strict=True):
        parts = [box]
        if count > 1:
            corners = read_structs("FPDFLink_GetQuadPoints", count, link, range(count), floats=8)
            parts = _place(frame, corners[0::2], corners[1::2])
        found += [Link(part, url.strip()) for part in parts if url]
    return found


def _read_entry(document: pypdfium2.PdfDocument, handle: int) -> str:
    annotation = ctypes.cast(handle, pdfium.FPDF_ANNOTATION)
    if pdfium.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN:
        return ""
    if pdfium.FPDFAnnot_GetSubtype(annotation) == pdfium.FPDF_ANNOT_FREETEXT:
        return _read_key(handle, b"Contents")
    form: Any = document.formenv and document.formenv.raw
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
    if kind < 0:  # a field that the document's form does not list
        return _read_key(handle, b"V")
    if kind in _TICKED_KINDS:
        return "☒" if pdfium.FPDFAnnot_IsChecked(form, annotation) else "☐"
    secret = pdfium.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD_FIELD
    if kind not in _TYPED_KINDS or secret:
        return ""
    field = (address(form), handle)
    for option in range(pdfium.FPDFAnnot_GetOptionCount(form, annotation)):
        if pdfium.FPDFAnnot_IsOptionSelected(form, annotation, option):
            return _read_text("FPDFAnnot_GetOptionLabel", *field, option)
    return _read_text("FPDFAnnot_GetFormFieldValue", *field)


def _read_key(handle: int, key: bytes) -> str:
    name = ctypes.c_char_p(key)
    return _read_text("FPDFAnnot_GetStringValue", handle, address(name))


def _read_text(function: str, *arguments: int) -> str:
    return read_strings(function, 1, *arguments, encoding="utf-16-le")[0]
