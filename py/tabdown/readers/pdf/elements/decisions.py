"""A decision is an ordered list of named rules. The first that applies gives the verdict."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Case = TypeVar("Case")
Verdict = TypeVar("Verdict")


class Outcome(NamedTuple, Generic[Verdict]):
    verdict: Verdict
    rule: str


class Rules(Generic[Case, Verdict]):
    """A rule is a predicate, whose name is the reason that `tabdown inspect` gives."""

    def __init__(
        self, *rules: tuple[Callable[[Case], object], Verdict], otherwise: tuple[str, Verdict]
    ) -> None:
        self._rules = [
            (applies, Outcome(verdict, applies.__name__.strip("_").replace("_", " ")))
            for applies, verdict in rules
        ]
        self._otherwise = Outcome(otherwise[1], otherwise[0])

    def decide(self, case: Case) -> Outcome[Verdict]:
        for applies, outcome in self._rules:
            if applies(case):
                return outcome
        return self._otherwise
