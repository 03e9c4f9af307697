"""How recognition asks for a model to be run, without knowing who runs it.

A generator yields tasks that may run side by side, and is sent their outputs. That serves both
the runtime in the tab, which must be awaited, and the native one, which blocks.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Grey: TypeAlias = NDArray[np.uint8]  # rows and columns; 0 is black
Floats: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Sides: TypeAlias = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Task(NamedTuple):
    model: str
    pixels: Grey


_Result = TypeVar("_Result")
Steps: TypeAlias = Generator[list[Task], list[Floats], _Result]  # the outputs are flat
