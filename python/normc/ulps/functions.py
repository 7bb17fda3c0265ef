"""What is measured: each function, its reference, its arguments and its bounds."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Interval = tuple[float, float]


@dataclass(frozen=True)
class Function:
    name: str
    op: str
    reference: Callable[..., Array]
    # The largest error allowed, in ulps: in f32, in f64, and in the fast form if there is one.
    bounds: tuple[float, float, float | None]
    # Where the function changes most. The fast form is measured only here.
    interval: Interval
    # For an op with two operands, the second: a constant, or the interval of the fast form.
    second: float | Interval | None = None
    # Whether the fast form's error is counted in the ulps of 1, for results below 1.
    is_absolute: bool = False

    @property
    def arity(self) -> int:
        return 2 if isinstance(self.second, tuple) else 1


def erf(x: Array) -> Array:
    """NumPy has none. This series has no negative term, so nothing cancels."""
    bounded = np.clip(x, -7, 7)
    square = bounded * bounded
    term, total = bounded, bounded
    for odd in range(3, 400, 2):
        term = term * 2 * square / odd
        total = total + term
    return np.asarray(total * np.exp(-square) / np.sqrt(np.arctan(np.longdouble(1))))


def power(exponent: float, bounds: tuple[float, float, float]) -> Function:
    return Function(f"pow(x, {exponent:g})", "math.powf", np.power, bounds, (2**-6, 64), exponent)


FUNCTIONS = [
    Function("exp", "math.exp", np.exp, (1.5, 1.5, 16), (-16, 16)),
    Function("exp2", "math.exp2", np.exp2, (1, 1.5, 1), (-16, 16)),
    Function("expm1", "math.expm1", np.expm1, (2, 2, None), (-4, 4)),
    Function("log", "math.log", np.log, (1.5, 1.5, 2), (2**-6, 4)),
    Function("log2", "math.log2", np.log2, (1.5, 1.5, 1), (2**-6, 4)),
    Function("log1p", "math.log1p", np.log1p, (2, 2, None), (-1, 3)),
    Function("tanh", "math.tanh", np.tanh, (2, 2, 2), (-10, 10), is_absolute=True),
    Function("erf", "math.erf", erf, (2, 2, 8), (-6, 6), is_absolute=True),
    Function("sqrt", "math.sqrt", np.sqrt, (0.501, 0.501, 1), (2**-6, 64)),
    Function("rsqrt", "math.rsqrt", lambda x: 1 / np.sqrt(x), (1.5, 1.5, 1.5), (2**-6, 64)),
    Function("x / y", "arith.divf", np.divide, (0.501, 0.501, 1.5), (-64, 64), (2**-6, 64)),
    Function("pow(x, y)", "math.powf", np.power, (2, 2, 24), (2**-6, 64), (-4, 4)),
    power(-0.75, (3.5, 3.5, 3.5)),
    power(-0.5, (1.5, 1.5, 1.5)),
    power(0.25, (1, 1, 1)),
    power(-0.6, (2, 2, 4)),
    power(3, (1.5, 1.5, 1.5)),
    power(-2, (2, 2, 2)),
]


def list_special_values(dtype: str) -> Array:
    limits = np.finfo(dtype)
    edges = np.array([limits.smallest_subnormal, limits.smallest_normal, limits.max, 1], dtype)
    whole = [0, 0.5, 2, 3, 2 / limits.eps - 1, 2 / limits.eps, np.inf]
    inner = [np.log(edges), np.log2(edges)]
    sizes = np.concatenate([edges, np.nextafter(edges, edges * 0), whole, *np.abs(inner)])
    return np.concatenate([sizes, -sizes, [np.nan]]).astype(dtype)


def draw_anywhere(function: Function, dtype: str, count: int, random: np.random.Generator) -> Array:
    """Equal shares of any bits, the interval, the range of exp2, and what is near 0 and 1."""
    limits, share = np.finfo(dtype), count // 5 + 1
    small = random.choice([-1, 1], (2, share)) * np.exp2(random.uniform(-30, 0, (2, share)))
    shares = [
        np.frombuffer(random.bytes(share * limits.bits // 8), dtype),
        random.uniform(*function.interval, share),
        random.uniform(limits.minexp - limits.nmant - 2, limits.maxexp + 1, share),
        small[0],
        1 + small[1],
    ]
    return np.concatenate([each.astype(dtype) for each in shares])[:count]


def draw_exponents(x: Array, random: np.random.Generator) -> Array:
    """Spreads the powers over the whole range of the type. A third of the exponents are whole."""
    limits = np.finfo(x.dtype)
    y = random.uniform(limits.minexp - limits.nmant, limits.maxexp, x.size) / np.log2(np.abs(x))
    return np.where(random.random(x.size) < 1 / 3, np.rint(y), y).astype(x.dtype)


def draw_arguments(function: Function, dtype: str, count: int, is_fast: bool) -> list[Array]:
    """One array for each operand that is not a constant."""
    random = np.random.default_rng(0)
    intervals = [function.interval]
    if isinstance(function.second, tuple):
        intervals.append(function.second)
    if is_fast:
        return [random.uniform(*interval, count).astype(dtype) for interval in intervals]

    arguments = [draw_anywhere(function, dtype, count, random) for _ in intervals]
    if function.arity == 2 and function.op == "math.powf":
        arguments[1] = draw_exponents(arguments[0], random)
    special = np.array(list(itertools.product(list_special_values(dtype), repeat=len(arguments))))
    return [np.concatenate(pair) for pair in zip(special.T, arguments, strict=True)]
