"""Sizes just below, at and just above each point where the selector changes its strategy."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..case import Case, case
from ..fills import revealing
from ..selector import Selector
from .single_ops import groupnorm, row_norm


@dataclass(frozen=True)
class Sweep:
    """Cases that differ in one size, which is searched in multiples of `step`."""

    make: Callable[[int], Case]
    step: int
    most: int
    least: int = 1


def _rows(op: str, type: str, *flags: str) -> Callable[[int], Case]:
    return lambda size: case(row_norm, op, type.format(size), fill=revealing(size)).tuned(*flags)


def _groups(type: str, channel_axis: int) -> Callable[[int], Case]:
    return lambda size: case(groupnorm, type.format(size), 8, channel_axis, fill=revealing(size))


SWEEPS = [
    Sweep(_rows("rmsnorm", "4096x{}xf16"), step=1, most=256),
    # Staging pays once every processor has a long row.
    Sweep(_rows("layernorm", "270x{}xf16"), step=8, most=16384, least=4096),
    Sweep(_rows("layernorm", "84x{}xf32"), step=4, most=32768, least=8192),
    Sweep(_rows("layernorm", "2x{}xbf16"), step=8, most=1 << 18),
    # A split is otherwise chosen only for tensors that are too large to run here.
    Sweep(_rows("layernorm", "2x{}xf32", "--query-device=false"), step=4, most=1 << 18, least=2048),
    Sweep(_groups("1x{}x80xf16", 2), step=1, most=16384),
]


def find_cases(selector: Selector) -> list[Case]:
    cases = []
    for sweep in SWEEPS:
        for boundary in selector.boundaries(sweep.make, sweep.step, sweep.least, sweep.most):
            # The sizes next to a multiple of the step are odd, and may be scheduled otherwise.
            for size in sorted({boundary.size + more for more in (-1, 0, 1, sweep.step)} - {0}):
                found = sweep.make(size).only_on(selector.chip)
                place = f"between {boundary.below} and {boundary.above} on {selector.chip}"
                cases.append(replace(found, name=f"{found.name} {place}"))
    return cases
