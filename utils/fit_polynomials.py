"""Prints lib/Conversion/NormToLLVM/Polynomials.h. It needs mpmath.

Each polynomial has the fewest terms that meet its bound, and is fitted by Remez's exchange on a
grid. A weight turns its error into the error of the function that it is part of.
"""

import itertools
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mpmath import mp  # type: ignore[import-untyped,import-not-found,unused-ignore]

mp.prec = 200
GRID_POINTS = 400
EXCHANGES = 8
Function = Callable[[Any], Any]


@dataclass(frozen=True)
class Fit:
    name: str
    comment: str
    target: Function
    weight: Function
    start: float
    # For f32 and for f64, if it has one: where the interval ends, and the bits to get right.
    limits: list[tuple[float, int]]


def of_root(function: Function) -> Function:
    """For a polynomial in the square of the argument."""
    return lambda square: function(mp.sqrt(square))


FITS = [
    Fit(
        "kExp",
        "exp(r) = 1 + r + r^2 P(r), for |r| <= ln(2) / 2.",
        lambda r: (mp.expm1(r) - r) / r**2,
        lambda r: r**2 / abs(mp.expm1(r)),
        -0.347,
        [(0.347, 26), (0.347, 55)],
    ),
    Fit(
        "kLog",
        "log(1 + f) = f + f^2 P(f), for 1 + f within a factor of sqrt(2) of 1.",
        lambda f: (mp.log1p(f) - f) / f**2,
        lambda f: f**2 / abs(mp.log1p(f)),
        -0.293,
        [(0.4143, 26), (0.4143, 55)],
    ),
    Fit(
        "kAtanh",
        "2 atanh(s) = 2 s + 2/3 s^3 + s^5 P(s^2), for |s| <= 0.172.",
        of_root(lambda s: (2 * mp.atanh(s) - 2 * s - 2 * s**3 / 3) / s**5),
        of_root(lambda s: s**4 / 2),
        0,
        [(0.0295, 33), (0.0295, 65)],
    ),
    Fit(
        "kTanh",
        "tanh(x) = x + x^3 P(x^2), for |x| <= 0.75.",
        of_root(lambda x: (mp.tanh(x) - x) / x**3),
        of_root(lambda x: x**3 / mp.tanh(x)),
        0,
        [(0.5625, 26), (0.5625, 55)],
    ),
    Fit(
        "kErfNear",
        "erf(x) = x + x P(x^2), for |x| <= 1.",
        of_root(lambda x: mp.erf(x) / x - 1),
        of_root(lambda x: x / mp.erf(x)),
        0,
        [(1, 26), (1, 55)],
    ),
    Fit(
        "kErfFar",
        "erf(x) = 1 - 2^P(x), from 1 to 4 in f32, and to 6 in f64.",
        lambda x: mp.log(mp.erfc(x), 2),
        lambda x: mp.ln2 * mp.erfc(x) / mp.erf(x),
        1,
        [(4, 26), (6, 55)],
    ),
    Fit(
        "kErfFast",
        "erf(x) = 1 - 2^(x P(x)), from 0 to 4, with a small absolute error.",
        lambda x: mp.log(mp.erfc(x), 2) / x,
        lambda x: mp.ln2 * mp.erfc(x) * x,
        0,
        [(4, 20)],
    ),
]


def find_peaks(errors: list[Any], count: int) -> list[int]:
    """The places of `count` large errors that alternate in sign."""
    runs = itertools.groupby(range(len(errors)), lambda place: errors[place] > 0)
    peaks = [max(run, key=lambda place: abs(errors[place])) for _, run in runs]
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def fit_terms(samples: list[tuple[Any, Any, Any]], terms: int) -> tuple[list[Any], Any]:
    """The coefficients, highest first, and the largest weighted error."""
    places = [(2 * number + 1) * len(samples) // (2 * terms + 2) for number in range(terms + 1)]
    for _ in range(EXCHANGES):
        chosen = [samples[place] for place in places]
        rows = [
            [x**power for power in reversed(range(terms))] + [(-1) ** number / weight]
            for number, (x, _, weight) in enumerate(chosen)
        ]
        coefficients = list(mp.lu_solve(rows, [y for _, y, _ in chosen]))[:-1]
        errors = [(mp.polyval(coefficients, x) - y) * weight for x, y, weight in samples]
        places = find_peaks(errors, terms + 1)
    return coefficients, max(map(abs, errors))


def solve(fit: Fit, end: float, bits: int) -> list[float]:
    angles = (mp.pi * (number + 0.5) / GRID_POINTS for number in range(GRID_POINTS))
    grid = (fit.start + (end - fit.start) * (1 - mp.cos(angle)) / 2 for angle in angles)
    samples = [(x, fit.target(x), fit.weight(x)) for x in grid]
    fits = (fit_terms(samples, terms) for terms in itertools.count(2))
    return [float(each) for each in next(found for found, error in fits if error < 2.0**-bits)]


def spell_single(number: float) -> str:
    return f"{struct.unpack('f', struct.pack('f', number))[0]:.9g}"


HEADER = """\
//===- Polynomials.h - Coefficients, from the highest power -----*- C++ -*-===//
//
// Written by `python3 utils/fit_polynomials.py | clang-format-22`.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_CONVERSION_NORMTOLLVM_POLYNOMIALS_H
#define NORM_LIB_CONVERSION_NORMTOLLVM_POLYNOMIALS_H

namespace mlir::norm::polynomials {
"""
FOOTER = """\
} // namespace mlir::norm::polynomials

#endif // NORM_LIB_CONVERSION_NORMTOLLVM_POLYNOMIALS_H"""


def main() -> None:
    print(HEADER)
    for fit in FITS:
        print(f"/// {fit.comment}")
        for width, (end, bits) in zip((32, 64), fit.limits, strict=False):
            numbers = ", ".join(map(spell_single if width == 32 else repr, solve(fit, end, bits)))
            print(f"constexpr double {fit.name}{width}[] = {{{numbers}}};")
        print()
    print(FOOTER)


if __name__ == "__main__":
    main()
