"""Softmax and its logarithm."""

from collections.abc import Sequence

from .. import oracle
from ..builder import Builder, Value
from .spelling import Reader, emit, unless_one


def softmax(
    builder: Builder,
    x: Value,
    axes: Sequence[int],
    beta: float = 1.0,
    zero_masked_rows: bool = False,
    result: str | None = None,
) -> list[Value]:
    read = Reader(x, result)
    results = [(read.result_type, oracle.softmax(read(x), axes, beta, zero_masked_rows))]
    return emit(
        builder,
        "softmax",
        [x],
        {},
        results,
        axes=axes,
        beta=unless_one(beta),
        zero_masked_rows=zero_masked_rows,
    )


def log_softmax(
    builder: Builder, x: Value, axes: Sequence[int], beta: float = 1.0, result: str | None = None
) -> list[Value]:
    read = Reader(x, result)
    results = [(read.result_type, oracle.log_softmax(read(x), axes, beta))]
    return emit(builder, "log_softmax", [x], {}, results, axes=axes, beta=unless_one(beta))
