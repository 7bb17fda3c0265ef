"""The shapes of the sweep, and what the compiler makes of them."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import tools
from ..counts import workloads

MAX_LENGTH = 300_000
MAX_ROWS = 1_000_000

# As the pipeline runs them, where `query-device` is on by default.
SELECTION = [
    "--norm-generalize",
    "--norm-generalize-elementwise",
    "--norm-fuse",
    "--norm-collapse-dims",
    "--norm-select-schedule=explain max-variants=10 query-device",
]


@dataclass(frozen=True)
class Shape:
    rows: int
    length: int

    @property
    def name(self) -> str:
        return f"rows_{self.rows}_by_{self.length}"

    def source(self, op: str, element: str) -> str:
        shape = f"{self.rows}x{self.length}"
        row = {"name": self.name, "op": op, "shape": shape, "dtype": element, "options": ""}
        return workloads.build(row).source


def powers_of_two(limit: int) -> list[int]:
    return [2**exponent for exponent in range(limit.bit_length())]


def even_lengths() -> list[int]:
    """Powers of two, the lengths halfway between them, and the longest."""
    powers = powers_of_two(MAX_LENGTH)
    halfway = [3 * power for power in powers if 3 * power < MAX_LENGTH]
    return sorted({*powers, *halfway, MAX_LENGTH})


def odd_lengths() -> list[int]:
    """Each side of each power of two, and the longest."""
    sides = {power + side for power in powers_of_two(MAX_LENGTH)[1:] for side in (-1, 1)}
    return sorted({*sides, MAX_LENGTH - 1})


def row_counts() -> list[int]:
    return [*powers_of_two(MAX_ROWS), MAX_ROWS]


def grid() -> list[Shape]:
    lengths = sorted({*even_lengths(), *odd_lengths()})
    return [Shape(rows, length) for rows in row_counts() for length in lengths]


def spread(shapes: Sequence[Shape], count: int, phase: int) -> list[Shape]:
    """`count` of `shapes`, evenly spaced. Each `phase` gives others."""
    count = min(count, len(shapes))
    starts = (index * len(shapes) // count for index in range(count))
    return [shapes[(start + phase) % len(shapes)] for start in starts]


@dataclass(frozen=True)
class Batch:
    """Functions for one process."""

    target: str
    op: str
    element: str
    shapes: Sequence[Shape]

    @property
    def source(self) -> str:
        return "".join(shape.source(self.op, self.element) for shape in self.shapes)

    def select(self) -> dict[Shape, str]:
        """The strategy of each shape's first schedule, which a full-size card runs."""
        flags = [f"--norm-attach-target=target={self.target}", *SELECTION]
        quiet = ["--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"]
        remarks = tools.run("norm-opt", *quiet, *flags, stdin=self.source)
        first = dict(reversed(re.findall(r"remark: @(\w+): #norm\.schedule<(\w+)", remarks)))
        if missing := [shape.name for shape in self.shapes if shape.name not in first]:
            raise tools.ToolError(f"{missing[0]} got no schedule")
        return {shape: first[shape.name] for shape in self.shapes}

    def compile(self) -> None:
        with tempfile.TemporaryDirectory(prefix="normc-") as folder:
            flags = [f"--target={self.target}", "-o", f"{folder}/code.normc"]
            tools.run("norm-compile", "-", *flags, stdin=self.source)

    def split(self, size: int) -> Iterator["Batch"]:
        for start in range(0, len(self.shapes), size):
            yield Batch(self.target, self.op, self.element, self.shapes[start : start + size])
