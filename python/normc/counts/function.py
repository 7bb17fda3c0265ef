"""Writes the MLIR function of a workload."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

ELEMENT_BYTES = {"ui8": 1, "i8": 1, "f8E4M3FN": 1, "f8E5M2": 1, "f16": 2, "bf16": 2, "f32": 4}


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, ...]
    element: str

    def __str__(self) -> str:
        return f"tensor<{''.join(f'{size}x' for size in self.shape)}{self.element}>"

    @property
    def bytes(self) -> int:
        return math.prod(self.shape) * ELEMENT_BYTES[self.element]


class Scalar(Tensor):
    def __str__(self) -> str:
        return self.element


@dataclass(frozen=True)
class Value:
    name: str
    type: Tensor


@dataclass
class Workload:
    name: str
    arguments: list[Value] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    activations: dict[str, Tensor] = field(default_factory=dict)  # By norm-run's name.
    slab_bytes: int = 0  # What has to stay on the chip for the input to be read once.
    is_backward: bool = False

    def argument(self, type: Tensor, is_activation: bool = False) -> Value:
        if is_activation:
            self.activations[f"argument{len(self.arguments)}"] = type
        self.arguments.append(Value(f"%arg{len(self.arguments)}", type))
        return self.arguments[-1]

    def give(self, value: Value, is_activation: bool = True) -> None:
        if is_activation:
            self.activations[f"result{len(self.results)}"] = value.type
        self.results.append(value)

    def emit_all(self, op: str, types: Sequence[Tensor]) -> list[Value]:
        values = [Value(f"%v{len(self.lines)}_{index}", type) for index, type in enumerate(types)]
        self.lines.append(f"  {', '.join(value.name for value in values)} = {op}\n")
        return values

    def emit(self, op: str, type: Tensor) -> Value:
        return self.emit_all(op, [type])[0]

    def named_op(self, op: str, operands: Sequence[Value], *results: Tensor) -> list[Value]:
        inputs = ", ".join(str(operand.type) for operand in operands)
        return self.emit_all(f"{op} : ({inputs}) -> ({', '.join(map(str, results))})", results)

    def elementwise(self, op: str, *operands: Value, flags: str = "") -> Value:
        type = operands[0].type
        names = ", ".join(operand.name for operand in operands)
        return self.emit(f"{op} {names} {flags} : {type}", type)

    def splat(self, number: float, type: Tensor) -> Value:
        return self.emit(f"arith.constant dense<{number:e}> : {type}", type)

    def empty(self, type: Tensor) -> Value:
        return self.emit(f"tensor.empty() : {type}", type)

    def convert(self, value: Value, element: str) -> Value:
        if value.type.element == element:
            return value
        type = replace(value.type, element=element)
        op = "arith.extf" if element == "f32" else "arith.truncf"
        return self.emit(f"{op} {value.name} : {value.type} to {type}", type)

    @property
    def source(self) -> str:
        signature = ", ".join(f"{value.name}: {value.type}" for value in self.arguments)
        names = ", ".join(value.name for value in self.results)
        types = ", ".join(str(value.type) for value in self.results)
        return (
            f"func.func @{self.name}({signature}) -> ({types}) {{\n"
            + "".join(self.lines)
            + f"  return {names} : {types}\n}}\n"
        )
