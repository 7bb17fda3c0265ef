# RUN: %python %s
"""The oracle agrees with values worked out apart from it."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from normc.testing import oracle
from normc.testing.bounded import Bounded
from normc.testing.tensor_types import BF16, ELEMENT_TYPES, F16, F32, F64, UI8

exactly = Bounded.exactly


def assert_four_places(value, expected):
    assert_allclose(value.center, expected, rtol=0, atol=6e-5)


x = exactly([1, 2, 3, 6])
y, mean, rstd = oracle.layernorm(x, None, None, [0], 1e-5)
assert_four_places(y, [-1.0690, -0.5345, 0, 1.6036])
assert_four_places(mean, 3)
assert_four_places(rstd, 3.5**-0.5)

y, rstd = oracle.rmsnorm(x, None, None, [0], 1e-5)
assert_four_places(y, [0.2828, 0.5657, 0.8485, 1.6971])
dx, _ = oracle.rmsnorm_backward(exactly([1, 0, 0, 0]), x, None, rstd, [0])
assert_four_places(dx, [0.2772, -0.0113, -0.0170, -0.0339])

pixels = np.array([[[1, 2, 10, 20], [3, 6, 30, 40]]])
y, mean, _ = oracle.groupnorm(exactly(pixels), None, None, 2, 2, 1e-5)
assert_four_places(mean, [[3, 25]])
assert_four_places(y.rearrange(lambda y: y[0, 0]), [-1.0690, -0.5345, -1.3416, -0.4472])
assert_four_places(
    oracle.silu(y).rearrange(lambda y: y[0, 0]), [-0.2732, -0.1975, -0.2780, -0.1744]
)
channels_first, _, _ = oracle.groupnorm(exactly(pixels.swapaxes(1, 2)), None, None, 2, 1, 1e-5)
assert_allclose(channels_first.center.swapaxes(1, 2), y.center)

y = oracle.normalize(exactly([0, 11]), exactly(10), exactly(3), exactly(2), exactly(1), True, 16)
assert_four_places(y, [-3, 1.4])

assert_four_places(oracle.lrn(x, 0, (1, 1), 1, 1, 0.5), [0.4082, 0.5164, 0.4243, 0.8847])
assert_four_places(oracle.lrn(x, 0, (0, 1), 1, 1, 1), [1 / 6, 2 / 14, 3 / 46, 6 / 37])
assert_four_places(oracle.softmax(x, [0], 0.5), [0.0570, 0.0939, 0.1549, 0.6942])
assert_four_places(oracle.l2norm(exactly([[3, 4], [0.3, 0.4]]), [1], 2), [[0.6, 0.8], [0.15, 0.2]])

# Rounding, from the subnormals to overflow. Twelve-bit integers supply the ties.
random = np.random.default_rng(0)
values = np.ldexp(random.integers(-4096, 4096, 100_000), random.integers(-170, 130, 100_000))
values = np.concatenate([values, values * random.uniform(1, 2, values.size)])
with np.errstate(over="ignore"):
    assert_array_equal(F32.round(values), values.astype(np.float32))
    assert_array_equal(F16.round(values), values.astype(np.float16))
assert_array_equal(BF16.round(np.array([257, 259, 257.01, 3.4e38])), [256, 260, 258, np.inf])
assert_array_equal(UI8.round(np.array([-1, 0.5, 1.5, 300, np.nan])), [0, 0, 2, 255, 0])
assert_array_equal(F64.round(values), values)
assert_array_equal(oracle.round_ties_away(exactly([-2.5, 0.49, 0.5])).center, [-3, 0, 1])

# For each fp8 type: its least value, two ties, and its largest value.
for name, least, ties, even, largest in [
    ("f8E4M3FN", 2**-9, [17, 19], [16, 20], 448),
    ("f8E5M2", 2**-16, [9, 11], [8, 12], 57344),
    ("f8E4M3FNUZ", 2**-10, [17, 19], [16, 20], 240),
    ("f8E5M2FNUZ", 2**-17, [9, 11], [8, 12], 57344),
]:
    rounded = ELEMENT_TYPES[name].round(np.array([least / 2, least * 0.6, *ties, -np.inf, np.nan]))
    assert_array_equal(rounded, [0, least, *even, -largest, np.nan])
