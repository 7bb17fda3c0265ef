"""The ops whose result has fewer elements than their input."""

from collections.abc import Sequence

from .. import oracle
from ..bounded import Bounded
from ..builder import Builder, Value
from ..tensor_types import ELEMENT_TYPES, I32
from .spelling import Reader, emit


def _terms(read: Reader, x: Value, accumulator: str | None) -> Bounded:
    return x.data.round(ELEMENT_TYPES[accumulator]) if accumulator else read(x)


def _sum(read: Reader, x: Value, axes: Sequence[int], accumulator: str | None) -> Bounded:
    terms = _terms(read, x, accumulator)
    return oracle.exact_sum(terms, axes) if accumulator == I32.name else terms.sum(axes)


def reduce(
    builder: Builder,
    op: str,
    x: Value,
    axes: Sequence[int],
    keep_dims: bool = False,
    accumulator: str | None = None,
    result: str | None = None,
) -> list[Value]:
    """Emits a `sum` or a `mean`, which are spelled alike."""
    read = Reader(x, result)
    if op == "sum":
        data = _sum(read, x, axes, accumulator)
    else:
        data = _terms(read, x, accumulator).mean(axes)
    type = read.result_type.reduced(axes, keep_dims)
    results = [(type, data.reshape(type.shape))]
    return emit(
        builder, op, [x], {}, results, axes=axes, keep_dims=keep_dims, accumulator=accumulator
    )


def argmax(
    builder: Builder, x: Value, axis: int, keep_dims: bool = False, result: str = "i64"
) -> list[Value]:
    type = x.type.reduced([axis], keep_dims).of(result)
    results = [(type, oracle.argmax(x.data, axis).reshape(type.shape))]
    return emit(builder, "argmax", [x], {}, results, axis=axis, keep_dims=keep_dims)


def batched_reduce(
    builder: Builder,
    partials: Value,
    axis: int = 0,
    alpha: Value | None = None,
    addend: Value | None = None,
    beta: Value | None = None,
    accumulator: str | None = None,
    result: str | None = None,
) -> list[Value]:
    read = Reader(partials, result)
    total = _sum(read, partials, [axis], accumulator)
    data = oracle.batched_reduce(total, read(alpha), read(addend), read(beta), axis)
    named = {"alpha": alpha, "addend": addend, "beta": beta}
    results = [(read.result_type.without([axis]), data)]
    return emit(
        builder, "batched_reduce", [partials], named, results, axis=axis, accumulator=accumulator
    )
