# RUN: %python %s
"""The tolerances admit a plain f32 implementation, and refuse each classic mistake in one."""

import numpy as np

from normc.testing.case import case
from normc.testing.cases.single_ops import row_norm, softmax
from normc.testing.fills import Normal, Spiked
from normc.testing.harness import mismatch


def layernorm(x, scale, shift, variance=np.var, mean=np.mean, epsilon=1e-5):
    rstd = 1 / np.sqrt(variance(x, axis=1, keepdims=True) + np.float32(epsilon))
    return (x - mean(x, axis=1, keepdims=True)) * rstd * scale + shift


def refuses(mistake, type, **options):
    function = case(row_norm, "layernorm", type, **options).build()
    expected = function.results[0]
    dtype = expected.type.element.file_dtype
    arguments = [value.data.center.astype(np.float32) for value in function.arguments]
    assert not mismatch(expected, layernorm(*arguments).astype(dtype))
    return mismatch(expected, mistake(*arguments).astype(dtype))


def uncentred(*arguments):
    def variance(x, **axis):
        return np.maximum(np.mean(x * x, **axis) - np.mean(x, **axis) ** 2, 0)

    return layernorm(*arguments, variance=variance)


def unbiased(*arguments):
    return layernorm(*arguments, variance=lambda x, **axis: np.var(x, ddof=1, **axis))


def without_epsilon(*arguments):
    return layernorm(*arguments, epsilon=0)


def drops_last_element(*arguments):
    return layernorm(*arguments, mean=lambda x, **axis: np.mean(x[:, :-1], **axis))


def rounds_twice(x, scale, shift):
    return layernorm(x, 1, 0).astype(np.float16) * scale + shift


def truncates(*arguments):
    return (layernorm(*arguments).view(np.uint32) & 0xFFFFE000).view(np.float32)


def leaves_one_unwritten(*arguments):
    y = layernorm(*arguments)
    y[-1, -1] = np.nan
    return y


def swaps_axes(*arguments):
    return layernorm(*arguments).T


assert refuses(uncentred, "5x768xf32", fill=Normal(5000, 1))
assert refuses(uncentred, "1x40000xf32", fill=Normal(5000, 1))
assert refuses(unbiased, "5x4096xf16")
assert refuses(without_epsilon, "5x768xf16", fill=Normal(0, 0.1))
assert refuses(drops_last_element, "1x300000xf16", fill=Spiked(200))
assert refuses(rounds_twice, "5x768xf16")
assert refuses(truncates, "5x768xf16")
assert refuses(leaves_one_unwritten, "5x768xf32")
assert refuses(swaps_axes, "5x768xf32")


def admits(compute, made):
    function = made.build()
    expected = function.results[0]
    with np.errstate(all="ignore"):
        output = compute(*(value.array for value in function.arguments))
    return not mismatch(expected, output.astype(expected.type.element.file_dtype))


def in_f32(*arguments):
    return layernorm(*(argument.astype(np.float32) for argument in arguments))


def exact_epsilon(*arguments):
    return layernorm(*arguments, variance=lambda x, **axis: x.var(**axis) + 1e-5, epsilon=0)


doubles = case(row_norm, "layernorm", "5x768xf64")
assert admits(exact_epsilon, doubles)
assert not admits(in_f32, doubles)
# Even its epsilon must not pass through f32.
assert not admits(layernorm, doubles)


def plain_softmax(x, dtype=np.float32, shift=True, padding=0):
    powers = np.exp(x - shift * x.max(1, keepdims=True)).astype(dtype).astype(np.float32)
    return powers / (powers.sum(1, keepdims=True) + np.float32(padding))


logits = case(softmax, "softmax", "5x1000xf32", fill=Normal(100, 1))
assert admits(plain_softmax, logits)
assert not admits(lambda x: plain_softmax(x, shift=False), logits)
assert not admits(lambda x: plain_softmax(x, dtype=np.float16), logits)
assert not admits(lambda x: plain_softmax(x, padding=0.01), logits)
