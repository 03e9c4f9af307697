"""Collects what a reader leaves out, to tell the user once for each kind."""

from collections import Counter
from typing import NamedTuple

from tabdown.notices import Notice, Omission, counted


class Loss(NamedTuple):
    code: str
    noun: str
    message: str  # "{}" stands for the counted noun


PICTURE = Loss("images-without-text", "picture", "Left out {} with no alt text.")
OBJECT = Loss(
    "embedded-objects",
    "embedded object",
    "Left out the content of {}, such as an attached file or an Equation Editor formula.",
)
SYMBOL = Loss("unknown-symbols", "symbol", "Wrote \ufffd for {} with no known Unicode character.")


class Losses:
    def __init__(self) -> None:
        self.omissions: list[Omission] = []
        self._counts: Counter[Loss] = Counter()

    def add(self, loss: Loss, text: str = "", *, count: int = 1) -> None:
        if count:
            self._counts[loss] += count
        if text := text.strip():
            self.omissions.append(Omission(loss.noun, text))

    def notices(self) -> list[Notice]:
        return [
            Notice(loss.code, loss.message.format(counted(count, loss.noun)))
            for loss, count in self._counts.items()
        ]
