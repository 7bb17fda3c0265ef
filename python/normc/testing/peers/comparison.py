"""Turns a case into one whose right answers are a peer's.

The oracle only says how close is close: the kernel and the peer may each be off by its bound.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..bounded import Bounded
from ..builder import Builder, Value
from ..case import Case
from ..harness import RunError

# Repeats the function that the builder holds, and gives its results.
Peer = Callable[[Builder], Sequence[ArrayLike]]


def _around(answer: ArrayLike, result: Value) -> Bounded:
    center = np.asarray(answer, np.float64).reshape(result.type.shape)
    return Bounded(center, 2 * result.data.error)


def agreeing(case: Case, peer: Peer) -> Case:
    def emit(builder: Builder) -> list[Value]:
        pairs = zip(case.emit(builder), peer(builder), strict=True)
        return [replace(result, data=_around(answer, result)) for result, answer in pairs]

    return replace(case, emit=emit, budget=None)


def differing(case: Case, peer: Peer, reason: str, gap: Callable[[Builder], Bounded]) -> Case:
    """The first result must be the peer's plus `gap`, and the peer's alone must not be right."""

    def emit(builder: Builder) -> list[Value]:
        (first, *others), (answer, *other_answers) = case.emit(builder), peer(builder)
        theirs = _around(answer, first)
        if theirs.admits(first.data.center).all():
            raise RunError(f"expected the peer to differ, since {reason}, but it agrees")
        pairs = zip(others, other_answers, strict=True)
        return [
            replace(first, data=theirs.plus(gap(builder))),
            *(replace(result, data=_around(answer, result)) for result, answer in pairs),
        ]

    return replace(case, name=f"{case.name} differs: {reason}", emit=emit, budget=None)


def at_most(distance: float) -> Callable[[Builder], Bounded]:
    return lambda builder: Bounded.exactly(0, within=distance)
