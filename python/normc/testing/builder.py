"""Builds the text of an MLIR function together with its inputs and its right answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .bounded import Bounded
from .fills import Fill, default_fill
from .tensor_types import ELEMENT_TYPES, Layout, TensorType


@dataclass(frozen=True)
class Value:
    """An SSA value, and what it holds when the function runs."""

    name: str
    type: TensorType
    data: Bounded
    is_scalar: bool = False

    @property
    def spelled_type(self) -> str:
        return self.type.element.name if self.is_scalar else str(self.type)

    @property
    def array(self) -> NDArray[np.generic]:
        """An argument's elements, as its file holds them."""
        return self.data.center.astype(self.type.element.file_dtype)


@dataclass(frozen=True)
class Call:
    """One use of a norm op, for another library to repeat."""

    op: str
    operands: Sequence[Value]
    named: Mapping[str, Value]
    attributes: Mapping[str, Any]
    results: Sequence[Value]


def names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.spelled_type for value in values)


class Builder:
    def __init__(self, seed: int) -> None:
        self.arguments: list[Value] = []
        self.calls: list[Call] = []
        self._random = np.random.default_rng(seed)
        self._lines: list[str] = []

    def argument(self, type: TensorType | str, fill: Fill | None = None) -> Value:
        if isinstance(type, str):
            type = TensorType.parse(type)
        fill = fill or default_fill(type.element)
        data = Bounded.exactly(fill(self._random, type.shape)).round(type.element)
        self.arguments.append(Value(f"%arg{len(self.arguments)}", type, data))
        return self.arguments[-1]

    def scalar(self, value: float, element: str = "f32") -> Value:
        """An argument that is not a tensor."""
        type = TensorType((), ELEMENT_TYPES[element])
        data = Bounded.exactly(value).round(type.element)
        name = f"%arg{len(self.arguments)}"
        self.arguments.append(Value(name, type, data, is_scalar=True))
        return self.arguments[-1]

    def index(self, op: str) -> str:
        """Appends `op`, whose result is an index, and returns that result's name."""
        name = f"%i{len(self._lines)}"
        self._lines.append(f"  {name} = {op}\n")
        return name

    def emit(self, op: str, results: Sequence[tuple[TensorType, Bounded]]) -> list[Value]:
        """Appends `op`. Each result is rounded to its type."""
        values = [
            Value(f"%v{len(self._lines)}_{index}", type, data.round(type.element))
            for index, (type, data) in enumerate(results)
        ]
        self._lines.append(f"  {names(values)} = {op}\n")
        return values

    def source(self, results: Sequence[Value], layouts: Mapping[str, Layout]) -> str:
        """`layouts` are those of some of `argumentN` and `resultN`."""

        def declare(buffer: str, value: Value) -> str:
            if buffer not in layouts:
                return value.spelled_type
            return f"{value.type} {{bufferization.buffer_layout = {layouts[buffer]}}}"

        inputs = ", ".join(
            f"{value.name}: {declare(f'argument{index}', value)}"
            for index, value in enumerate(self.arguments)
        )
        outputs = ", ".join(declare(f"result{index}", value) for index, value in enumerate(results))
        return (
            f"func.func @generated({inputs}) -> ({outputs}) {{\n"
            + "".join(self._lines)
            + f"  return {names(results)} : {types(results)}\n}}\n"
        )
