"""Sizes just below, at and just above each point where the selector changes its strategy."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..case import Case, case
from ..fills import Spiked
from ..selector import Selector
from .single_ops import groupnorm, row_norm

SPIKED = Spiked(200)


@dataclass(frozen=True)
class Sweep:
    """Cases that differ in one size, which is searched in multiples of `step` up to `most`."""

    make: Callable[[int], Case]
    step: int
    most: int


def _rows(op: str, type: str) -> Callable[[int], Case]:
    return lambda size: case(row_norm, op, type.format(size), fill=SPIKED)


def _groups(type: str, channel_axis: int) -> Callable[[int], Case]:
    return lambda size: case(groupnorm, type.format(size), 8, channel_axis, fill=SPIKED)


SWEEPS = [
    Sweep(_rows("rmsnorm", "4096x{}xf16"), step=1, most=256),
    Sweep(_rows("layernorm", "160x{}xf32"), step=4, most=16384),
    Sweep(_rows("layernorm", "2x{}xbf16"), step=8, most=1 << 19),
    Sweep(_groups("1x{}x80xf16", 2), step=1, most=16384),
]


def find_cases(selector: Selector) -> list[Case]:
    cases = []
    for sweep in SWEEPS:
        for boundary in selector.boundaries(sweep.make, sweep.step, sweep.most):
            # The sizes next to a multiple of the step are odd, and may be scheduled otherwise.
            for size in sorted({boundary.size + more for more in (-1, 0, 1, sweep.step)} - {0}):
                found = sweep.make(size).only_on(selector.chip)
                place = f"between {boundary.below} and {boundary.above} on {selector.chip}"
                cases.append(replace(found, name=f"{found.name} {place}"))
    return cases
