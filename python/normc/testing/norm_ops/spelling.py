"""What all ops share: their syntax, and how they read their operands."""

from collections.abc import Mapping, Sequence
from typing import overload

import numpy as np

from .. import oracle
from ..bounded import Bounded
from ..builder import Builder, Call, Value, names, types
from ..tensor_types import TensorType, arithmetic_type

Results = Sequence[tuple[TensorType, Bounded]]
Attribute = bool | int | float | str | Sequence[int] | None


class Reader:
    """Converts operands to the type that an op on `x` computes in."""

    def __init__(self, x: Value, result: str | None = None) -> None:
        self.result_type = x.type.of(result)
        self._arithmetic = arithmetic_type(x.type.element, self.result_type.element)

    @overload
    def __call__(self, value: Value) -> Bounded: ...
    @overload
    def __call__(self, value: None) -> None: ...
    def __call__(self, value: Value | None) -> Bounded | None:
        return value.data.round(self._arithmetic) if value else None

    def rstd(self, rstd: Value | None, variance: Value | None, epsilon: float | None) -> Bounded:
        """For the ops that take either statistic."""
        if variance:
            return oracle.inverse_root(self(variance), epsilon or 0.0)
        assert rstd, "expected rstd or the variance"
        return self(rstd)


def _spell(name: str, value: Attribute) -> str:
    if value is None or isinstance(value, bool):
        return f" {name}" if value else ""
    if isinstance(value, float):
        return f" {name} = {np.format_float_scientific(value, trim='0')}"
    return f" {name} = {value if isinstance(value, int | str) else list(value)}"


def emit(
    builder: Builder,
    op: str,
    operands: Sequence[Value],
    named: Mapping[str, Value | None],
    results: Results,
    **attributes: Attribute,
) -> list[Value]:
    """Leaves out the operands and attributes that are None or False."""
    present = {name: value for name, value in named.items() if value}
    clauses = "".join(f" {name}({value.name})" for name, value in present.items())
    clauses += "".join(_spell(name, value) for name, value in attributes.items())
    operand_types = types([*operands, *present.values()])
    result_types = ", ".join(str(type) for type, _ in results)
    values = builder.emit(
        f"norm.{op} {names(operands)}{clauses}\n      : ({operand_types}) -> ({result_types})",
        results,
    )
    builder.calls.append(Call(op, operands, present, attributes, values))
    return values


def unless_one(beta: float) -> float | None:
    return None if beta == 1 else float(beta)
