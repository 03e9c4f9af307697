"""Remembers work on a PDF's pages, so that some of it can be done before all of them are read.

The first pages are laid out as if they were the whole file. When more have come, all are laid out
again, but a step runs only where something that it is given has changed. So the result is always
that of laying out the whole file once.
"""

from collections.abc import Callable, Hashable
from typing import Any, Concatenate, ParamSpec, TypeVar

_Subject = TypeVar("_Subject")
_Facts = ParamSpec("_Facts")
_Outcome = TypeVar("_Outcome")


class Memo:
    def __init__(self) -> None:
        # Each subject is kept, so that no other gets its id.
        self._known: dict[Hashable, tuple[object, Any]] = {}

    def recall(
        self,
        step: Callable[Concatenate[_Subject, _Facts], _Outcome],
        subject: _Subject,
        *facts: _Facts.args,
        **named: _Facts.kwargs,
    ) -> _Outcome:
        """What `step` gave for this very subject and equal facts. It may depend on nothing else."""
        key = (step, id(subject), *facts, *named.items())
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = (subject, step(subject, *facts, **named))
        outcome: _Outcome = known[1]
        return outcome
