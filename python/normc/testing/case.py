"""A test case: a function to build, and how it must run."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Concatenate, ParamSpec

import numpy as np

from .builder import Builder, Value
from .tensor_types import Layout
from .traffic import Budget

Options = ParamSpec("Options")

CLUSTER_CHIPS = ("sm_90", "sm_100", "sm_120")


@dataclass(frozen=True)
class Function:
    source: str
    arguments: Sequence[Value]
    results: Sequence[Value]


@dataclass(frozen=True)
class Case:
    name: str
    emit: Callable[[Builder], Sequence[Value]]
    strategy: str | None = None
    budget: Budget | None = None
    example: str | None = None
    tuning: tuple[str, ...] = ()
    layouts: Mapping[str, Layout] = field(default_factory=dict)
    chips: tuple[str, ...] | None = None  # None allows all of them.

    @property
    def compiler_flags(self) -> list[str]:
        return [*([f"--strategy={self.strategy}"] if self.strategy else []), *self.tuning]

    def suits(self, chip: str | None) -> bool:
        return self.chips is None or chip in self.chips

    def forcing(self, strategy: str) -> "Case":
        forced = replace(self, name=f"{self.name} as {strategy}", strategy=strategy)
        return forced.only_on(*CLUSTER_CHIPS) if strategy == "cluster" else forced

    def tuned(self, *flags: str) -> "Case":
        return replace(self, name=" ".join([self.name, *flags]), tuning=self.tuning + flags)

    def laid_out(self, **layouts: str) -> "Case":
        """Gives some of `argumentN` and `resultN` a layout, as `Layout.parse` reads it."""
        name = " ".join([self.name, *(f"{buffer}={text}" for buffer, text in layouts.items())])
        parsed = {buffer: Layout.parse(text) for buffer, text in layouts.items()}
        return replace(self, name=name, layouts=parsed)

    def only_on(self, *chips: str) -> "Case":
        return replace(self, chips=tuple(filter(self.suits, chips)))

    def within(self, budget: Budget) -> "Case":
        return replace(self, budget=budget)

    def from_example(self, name: str) -> "Case":
        """Runs examples/NAME.mlir instead of the generated text, which it must agree with."""
        return replace(self, name=name, example=name)

    def build(self) -> Function:
        builder = Builder(seed=zlib.crc32(self.name.encode()))
        # Some cases are about infinities and NaNs.
        with np.errstate(all="ignore"):
            results = self.emit(builder)
        return Function(builder.source(results, self.layouts), builder.arguments, results)


def case(
    emit: Callable[Concatenate[Builder, Options], Sequence[Value]],
    /,
    *args: Options.args,
    **kwargs: Options.kwargs,
) -> Case:
    """A case that calls `emit` with these options, and is named after the call."""
    options = [*map(str, args), *(f"{key}={value}" for key, value in kwargs.items())]
    name = f"{emit.__name__}({', '.join(options)})"
    return Case(name, lambda builder: emit(builder, *args, **kwargs))
