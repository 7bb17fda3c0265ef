"""Asks the compiler which schedules it picks, so that tests can follow its cost model."""

import re
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from .case import Case

# A size that nothing else in a case has, so that it can be replaced in the text.
_PLACEHOLDER = 211


@dataclass(frozen=True)
class Schedule:
    """A strategy, and what its guard asks of the size of each dim that it names."""

    strategy: str
    most: dict[str, int]
    multiple: dict[str, int]

    def admits(self, sizes: Mapping[str, int]) -> bool:
        return all(sizes[dim] <= most for dim, most in self.most.items()) and all(
            sizes[dim] % multiple == 0 for dim, multiple in self.multiple.items()
        )

    @staticmethod
    def parse(attribute: str) -> "Schedule":
        """Reads what follows `#norm.schedule<`."""

        def limits(key: str) -> dict[str, int]:
            entries = "".join(re.findall(rf"{key} = {{(.*?)}}", attribute))
            return {dim: int(size) for dim, size in re.findall(r"(\w+) = (\d+)", entries)}

        return Schedule(re.split("[,> ]", attribute)[0], limits("most"), limits("multiple"))


@dataclass(frozen=True)
class Boundary:
    """`below` is chosen at `size`, and `above` one step later."""

    size: int
    below: str
    above: str


@dataclass(frozen=True)
class Selector:
    norm_compile: str
    chip: str

    def explain(self, source: str, flags: Sequence[str] = ()) -> list[Schedule]:
        """The schedules of `source`. Each op's are in the order that a call tries them."""
        command = [self.norm_compile, "-", f"--target={self.chip}", "--explain", *flags]
        report = subprocess.run(
            command, input=source, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
        return [*map(Schedule.parse, re.findall(r"^@\w+: #norm.schedule<(.*)", report, re.M))]

    def boundaries(
        self, make: Callable[[int], Case], step: int, least: int, most: int
    ) -> Iterator[Boundary]:
        """Where the strategy changes, among static sizes that are multiples of `step`.

        It bisects each doubling whose ends differ, so it misses a change that is undone
        within one.
        """
        pattern = make(_PLACEHOLDER)
        source = pattern.build().source

        @cache
        def choose(size: int) -> str:
            text = re.sub(rf"(?<=[<x]){_PLACEHOLDER}(?=x)", str(size), source)
            return self.explain(text, pattern.compiler_flags)[0].strategy

        def search(low: int, high: int) -> Iterator[Boundary]:
            if choose(low) == choose(high):
                return
            if high - low == step:
                yield Boundary(low, choose(low), choose(high))
                return
            middle = (low + high) // (2 * step) * step
            yield from search(low, middle)
            yield from search(middle, high)

        size = max(step, least)
        while 2 * size <= most:
            yield from search(size, 2 * size)
            size *= 2
