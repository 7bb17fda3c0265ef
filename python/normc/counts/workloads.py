"""Turns a row of a workloads file into an MLIR function."""

import csv
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

ELEMENT_BYTES = {"ui8": 1, "i8": 1, "f16": 2, "bf16": 2, "f32": 4}
SECTOR_BYTES = 32


class Unsupported(Exception):
    """The dialect cannot express the row."""


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, ...]
    element: str

    def __str__(self) -> str:
        return f"tensor<{''.join(f'{size}x' for size in self.shape)}{self.element}>"

    @property
    def bytes(self) -> int:
        return math.prod(self.shape) * ELEMENT_BYTES[self.element]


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


@dataclass
class Row:
    name: str
    op: str
    input: Tensor
    options: dict[str, str]  # Each is taken out as it is used.

    def take(self, key: str, default: str, *others: str) -> str:
        """If there are `others`, they and `default` are the only values allowed."""
        value = self.options.pop(key, default)
        if others and value not in (default, *others):
            raise Unsupported(f"{key}={value} cannot be expressed")
        return value

    def take_epsilon(self) -> str:
        return f"epsilon = {float(self.take('eps', '1e-5')):e}"


def _element(name: str) -> str:
    element = "ui8" if name == "u8" else name
    if element not in ELEMENT_BYTES:
        raise Unsupported(f"there is no element type {name}")
    return element


def _affine(work: Workload, row: Row, size: int, names: Sequence[str]) -> tuple[str, list[Value]]:
    """The text and the operands of a norm's `scale` and `shift`."""
    if row.take("affine", "1", "0") == "0":
        return "", []
    type = Tensor((size,), _element(row.take("weight", row.input.element)))
    values = [work.argument(type) for _ in names]
    if offset := float(row.take("weight_offset", "0")):
        wide = work.convert(values[0], "f32")
        values[0] = work.elementwise("arith.addf", wide, work.splat(offset, wide.type))
    text = " ".join(f"{name}({value.name})" for name, value in zip(names, values, strict=True))
    return text, values


def _activate(work: Workload, y: Value, activation: str) -> Value:
    if activation == "relu":
        return work.elementwise("arith.maximumf", y, work.splat(0, y.type))
    if activation == "silu":
        fast = "fastmath<afn>"
        decay = work.elementwise("math.exp", work.elementwise("arith.negf", y), flags=fast)
        divisor = work.elementwise("arith.addf", decay, work.splat(1, y.type))
        return work.elementwise("arith.divf", y, divisor, flags=fast)
    return y


def _quantize_rows(work: Workload, y: Value) -> None:
    """Gives `y` as i8, with the step that maps each row's largest magnitude to 127."""
    dims = [f"d{axis}" for axis in range(len(y.type.shape))]
    every, outer = ", ".join(dims), ", ".join(dims[:-1])
    codes = work.empty(replace(y.type, element="i8"))
    steps = work.empty(Tensor(y.type.shape[:-1], "f32"))
    op = f"""norm.generic dims({every}) ins({y.name}[{every}] : {y.type})
      outs({codes.name}[{every}] : {codes.type}, {steps.name}[{outer}] : {steps.type}) {{
  ^bb0(%y: f32):
    %limit = arith.constant 127.0 : f32
    %tiny = arith.constant 1.0e-30 : f32
    %magnitude = math.absf %y : f32
    %largest = norm.reduce max %magnitude over [{dims[-1]}]
    %range = arith.maxnumf %largest, %tiny : f32
    %step = arith.divf %range, %limit : f32
    %gain = arith.divf %limit, %range : f32
    %scaled = arith.mulf %y, %gain : f32
    %rounded = math.roundeven %scaled : f32
    %code = arith.fptosi %rounded : f32 to i8
    norm.yield %code, %step : i8, f32
  }}"""
    codes, steps = work.emit_all(op, [codes.type, steps.type])
    work.give(codes)
    work.give(steps, is_activation=False)


def _row_norm(work: Workload, row: Row) -> None:
    *outer, length = row.input.shape
    x = work.argument(row.input, is_activation=True)
    if row.take("residual", "0", "1") == "1":
        x = work.elementwise("arith.addf", x, work.argument(row.input, is_activation=True))
        work.give(x)
    names = ["scale", "shift"] if row.op == "layernorm" else ["scale"]
    text, parameters = _affine(work, row, length, names)
    activation = row.take("act", "none", "relu", "silu")
    output = _element(row.take("out", row.input.element))
    # What follows the norm works in f32, so that the result is rounded once.
    element = "f32" if activation != "none" or output == "i8" else output
    op = f"norm.{row.op} {x.name} {text} axes = [{len(outer)}] {row.take_epsilon()}"
    (y,) = work.named_op(op, [x, *parameters], replace(row.input, element=element))
    y = _activate(work, y, activation)
    if output == "i8":
        if row.take("scale", "none") != "per_row":
            raise Unsupported("out=i8 needs scale=per_row")
        _quantize_rows(work, y)
    else:
        work.give(work.convert(y, output))
    work.slab_bytes = length * ELEMENT_BYTES[row.input.element]


def _group_norm(work: Workload, row: Row) -> None:
    shape = row.input.shape
    is_channel_last = row.take("layout", "nchw", "ncdhw", "nhwc", "ndhwc").endswith("c")
    axis = len(shape) - 1 if is_channel_last else 1
    groups = shape[axis] if row.op == "instancenorm" else int(row.take("groups", "32"))
    x = work.argument(row.input, is_activation=True)
    text, parameters = _affine(work, row, shape[axis], ["scale", "shift"])
    activation = row.take("act", "none", "relu", "silu")
    op = f"norm.groupnorm {x.name} {text} groups = {groups} channel_axis = {axis} "
    op += row.take_epsilon() + (" activation = silu" if activation == "silu" else "")
    (y,) = work.named_op(op, [x, *parameters], row.input)
    work.give(y if activation == "silu" else _activate(work, y, activation))

    sample = row.input.bytes // shape[0]
    together = 1
    if is_channel_last:
        # Groups that share a sector cannot be read apart without reading it twice.
        run = shape[axis] // groups * ELEMENT_BYTES[row.input.element]
        together = min(math.lcm(run, SECTOR_BYTES) // run, groups)
    work.slab_bytes = sample // groups * together


def _rms_norm_backward(work: Workload, row: Row) -> None:
    *outer, length = row.input.shape
    if row.take("grads", "dx+dgamma") != "dx+dgamma":
        raise Unsupported("the gradients must be dx+dgamma")
    dy, x = (work.argument(row.input, is_activation=True) for _ in range(2))
    scale = work.argument(replace(row.input, shape=(length,)))
    rstd = work.argument(Tensor(tuple(outer), "f32"))
    op = f"norm.rmsnorm_backward {dy.name}, {x.name} scale({scale.name}) rstd({rstd.name})"
    dx, dscale = work.named_op(
        f"{op} axes = [{len(outer)}]", [dy, x, scale, rstd], row.input, Tensor((length,), "f32")
    )
    work.give(dx)
    work.give(dscale, is_activation=False)
    work.slab_bytes = 2 * length * ELEMENT_BYTES[row.input.element]
    work.is_backward = True


def _image_normalize(work: Workload, row: Row) -> None:
    if row.take("layout", "nhwc") != "nhwc":
        raise Unsupported("an image must be nhwc")
    batch, height, width, channels = row.input.shape
    x = work.argument(row.input, is_activation=True)
    mean, stddev = (work.argument(Tensor((1, 1, 1, channels), "f32")) for _ in range(2))
    op = f"norm.normalize {x.name} base({mean.name}) scale({stddev.name}) scale_is_stddev"
    output = replace(row.input, element=_element(row.take("out", "f32")))
    (y,) = work.named_op(op, [x, mean, stddev], output)
    if row.take("out_layout", "nhwc", "nchw") == "nchw":
        planes = work.empty(replace(output, shape=(batch, channels, height, width)))
        op = f"linalg.transpose ins({y.name} : {y.type}) outs({planes.name} : {planes.type})"
        y = work.emit(f"{op} permutation = [0, 3, 1, 2]", planes.type)
    work.give(y)


BUILDERS: dict[str, Callable[[Workload, Row], None]] = {
    "rmsnorm": _row_norm,
    "layernorm": _row_norm,
    "groupnorm": _group_norm,
    "instancenorm": _group_norm,
    "rmsnorm_bwd": _rms_norm_backward,
    "image_normalize": _image_normalize,
}


def build(fields: dict[str, str]) -> Workload:
    """Raises `Unsupported`, or `ValueError` if the row is malformed."""
    if fields["op"] not in BUILDERS:
        raise Unsupported(f"there is no op {fields['op']}")
    shape = tuple(int(size) for size in fields["shape"].split("x"))
    if len(shape) < 2 or min(shape) < 1:
        raise ValueError(f"expected two or more positive sizes, but got {fields['shape']}")
    pairs = (option.partition("=") for option in fields["options"].split(";") if option)
    options = {key: value for key, _, value in pairs}
    row = Row(fields["name"], fields["op"], Tensor(shape, _element(fields["dtype"])), options)
    work = Workload(row.name)
    BUILDERS[row.op](work, row)
    if row.options:
        raise Unsupported(f"{row.op} has no option {min(row.options)}")
    return work


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        reader = csv.DictReader(file, restval="")
        if missing := {"name", "op", "shape", "dtype", "options"} - set(reader.fieldnames or []):
            raise ValueError(f"there is no column '{min(missing)}'")
        return list(reader)
