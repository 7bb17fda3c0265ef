"""Conversions to and from integers and fp8. Scales are f32 scalars, and zero points i32 ones."""

from collections.abc import Sequence

from .. import oracle
from ..builder import Builder, Value
from .spelling import Reader, emit


def quantize(
    builder: Builder,
    x: Value,
    result: str,
    scale: Value,
    zero_point: Value | None = None,
    ties_away: bool = False,
) -> list[Value]:
    read = Reader(x, result)
    type = read.result_type
    q = oracle.quantize(read(x), read(scale), read(zero_point), type.element, ties_away)
    named = {"scale": scale, "zero_point": zero_point}
    return emit(builder, "quantize", [x], named, [(type, q)], ties_away=ties_away)


def dequantize(
    builder: Builder, q: Value, result: str, scale: Value, zero_point: Value | None = None
) -> list[Value]:
    read = Reader(q, result)
    results = [(read.result_type, oracle.dequantize(read(q), read(scale), read(zero_point)))]
    return emit(builder, "dequantize", [q], {"scale": scale, "zero_point": zero_point}, results)


def dynamic_quantize(builder: Builder, x: Value, axes: Sequence[int], result: str) -> list[Value]:
    """Returns the quantized values and the scales."""
    read = Reader(x, result)
    q, scales = oracle.dynamic_quantize(read(x), axes, read.result_type.element)
    results = [(read.result_type, q), (x.type.without(axes).of("f32"), scales)]
    return emit(builder, "dynamic_quantize", [x], {}, results, axes=axes)
