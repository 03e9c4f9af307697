"""Calls a PDFium function for every index at once, so that no glyph costs a Python call.

Handles and addresses are plain integers here.
"""

import ctypes
import sys
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import islice, repeat
from typing import Any, TypeAlias

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# The same value for every call, or one value for each.
Argument: TypeAlias = int | range | Array

_FAR = 1e9  # in points: no real position is as far out
_CHANNEL_PLACES = np.array([1 << 16, 1 << 8, 1], np.int32)
_FROM_ARRAY = -1  # as in pdfium_bulk.js


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _start(array: Array) -> int:
    """Its address, in a third of the time of `array.ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array.data)) if array.size else 0


if sys.platform == "emscripten":
    import pdfium_bulk
    import pyodide_js

    _MODULE = pyodide_js._module
    _call_in_javascript = pdfium_bulk.call_each

    @cache
    def _function(name: str) -> int:
        return address(getattr(pdfium, name))

    def call_each(name: str, count: int, *arguments: Argument) -> Array:
        """What the function returns, an integer or a handle, for each of `count` calls."""
        results = np.empty(count, np.intp)
        if not count:
            return results
        series: list[int] = []
        alive = []
        for argument in arguments:
            if isinstance(argument, int):
                series += argument, 0
            elif isinstance(argument, range):
                series += argument.start, argument.step
            else:
                alive.append(np.ascontiguousarray(argument, np.intp))
                series += _start(alive[-1]), _FROM_ARRAY
        _call_in_javascript(_MODULE, _function(name), count, _start(results), *series)
        return results

    def _fill(name: str, arguments: tuple[Argument, ...], buffer: Array) -> None:
        rows, count, _ = buffer.shape
        start, (row, size, _) = _start(buffer), buffer.strides
        pointers = [range(start + row * n, start + row * (n + 1), size) for n in range(rows)]
        call_each(name, count, *arguments, *pointers)

else:
    # Converting its arguments is half the cost of a call. So the functions have no declared
    # types, and pointers are converted once wherever they can be used again.
    _as_pointer = ctypes.c_void_p.from_param
    _SCRATCH_CALLS = 2048

    @cache
    def _function(name: str, returns: bool = True) -> tuple[Any, list[bool]]:
        """It keeps the GIL, which halves its cost. Also which of its parameters are plain ints."""
        declared = getattr(pdfium, name)
        result = ctypes.c_ssize_t if hasattr(declared.restype, "contents") else ctypes.c_int
        function = ctypes.PYFUNCTYPE(result if returns else None)(address(declared))
        function.argtypes = None  # type: ignore[assignment]
        return function, [kind is ctypes.c_int for kind in declared.argtypes]

    def _series(argument: Argument, is_plain: bool) -> Iterator[Any]:
        if isinstance(argument, int):
            return repeat(argument if is_plain else _as_pointer(argument))
        values = argument if isinstance(argument, range) else argument.tolist()
        return iter(values) if is_plain else map(_as_pointer, values)

    def call_each(name: str, count: int, *arguments: Argument) -> Array:
        """What the function returns, an integer or a handle, for each of `count` calls."""
        function, plain = _function(name)
        return np.fromiter(map(function, *map(_series, arguments, plain)), np.intp, count)

    @cache
    def _scratch(rows: int, fields: int, kind: Any) -> tuple[Array, list[list[Any]]]:
        """Threads take turns at PDFium, so they can share this."""
        scratch = np.zeros((rows, _SCRATCH_CALLS, fields), kind)
        row, size, _ = scratch.strides
        starts = range(_start(scratch), _start(scratch) + scratch.nbytes, row)
        return scratch, [[*map(_as_pointer, range(start, start + row, size))] for start in starts]

    def _fill(name: str, arguments: tuple[Argument, ...], buffer: Array) -> None:
        rows, count, fields = buffer.shape
        function, plain = _function(name, False)
        scratch, pointers = _scratch(rows, fields, buffer.dtype)
        series = list(map(_series, arguments, plain))
        for start in range(0, count, _SCRATCH_CALLS):
            part = scratch[:, : min(count - start, _SCRATCH_CALLS)]
            part[:] = 0
            deque(islice(map(function, *series, *pointers), part.shape[1]), 0)
            buffer[:, start : start + _SCRATCH_CALLS] = part


def read_structs(name: str, count: int, *arguments: Argument, floats: int) -> Array:
    """For a function whose last parameter points to a struct of floats: a row for each field."""
    buffer = np.zeros((1, count, floats), np.float32)
    if count:
        _fill(name, arguments, buffer)
    return _finite(buffer[0]).T.astype(np.float64, order="C")


def read_values(name: str, count: int, *arguments: Argument, kind: Any, values: int) -> Array:
    """For a function whose last parameters each point to a number: a row for each of those."""
    buffer = np.zeros((values, count, 1), kind)
    if count:
        _fill(name, arguments, buffer)
    return buffer[..., 0] if kind is np.int32 else _finite(buffer[..., 0])


def _finite(values: Array) -> Array:
    """A damaged file can give infinite positions, which nothing later should have to expect."""
    if not np.vdot(values, values) < _FAR**2 / 2:  # one quick call clears a sound page
        values[~(np.abs(values) < _FAR)] = 0
    return values


def read_strings(name: str, count: int, *arguments: Argument, encoding: str) -> list[str]:
    found = read_bytes(name, count, *arguments)
    return [each.decode(encoding, "replace").rstrip("\0") for each in found]


def read_bytes(name: str, count: int, *arguments: Argument) -> list[bytes]:
    """For a function whose last parameters are a buffer and its length in bytes."""
    lengths = call_each(name, count, *arguments, 0, 0)
    ends = lengths.cumsum()
    buffer = np.zeros(int(ends[-1]) if count else 0, np.uint8)
    call_each(
        name, count, *arguments, ends - lengths + np.uintp(_start(buffer)).astype(np.intp), lengths
    )
    data = buffer.tobytes()
    return [
        data[end - length : end]
        for end, length in zip(ends.tolist(), lengths.tolist(), strict=True)
    ]


def read_short_strings(name: str, handles: Array, size: int) -> list[bytes]:
    """Like `read_strings` but in one pass, undecoded, and empty for any that outgrows `size`."""
    buffer = np.zeros(len(handles), f"S{size}")
    start = _start(buffer)
    call_each(name, len(handles), handles, range(start, start + buffer.nbytes, size), size)
    strings: list[bytes] = buffer.tolist()
    return strings


def read_colours(name: str, handles: Array) -> tuple[Array, Array]:
    """The colour of each page object as 0xRRGGBB, and its opacity from 0 to 255."""
    channels = read_values(name, len(handles), handles, kind=np.int32, values=4)
    return _CHANNEL_PLACES @ channels[:3], channels[3]


def children(counts: Array) -> tuple[Array, Array]:
    """For parents with so many children each: every child's parent, and its index there."""
    parents = np.arange(len(counts)).repeat(counts)
    return parents, np.arange(len(parents)) - (counts.cumsum() - counts)[parents]


def changes(*rows: Array) -> Array:
    """Marks the first place, and each place where any row differs from the place before."""
    marks = np.empty(len(rows[0]), bool)
    marks[:1] = True
    rest = np.not_equal(rows[0][1:], rows[0][:-1], out=marks[1:])
    for row in rows[1:]:
        rest |= row[1:] != row[:-1]
    return marks
