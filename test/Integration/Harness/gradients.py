# RUN: %python %s
"""Each of the oracle's gradients matches finite differences of its forward formula."""

import numpy as np
from numpy.testing import assert_allclose

from normc.testing import oracle
from normc.testing.bounded import Bounded

random = np.random.default_rng(0)
SHAPE = (4, 5, 6)
# Not adjacent.
AXES = [0, 2]


def check(forward, backward, *parameter_shapes):
    """Along a random direction of the input, and of each parameter.

    `forward` returns y and what it saves. `backward` takes dy, the inputs and all of those.
    """
    inputs = [random.normal(size=shape) for shape in (SHAPE, *parameter_shapes)]
    dy = random.normal(size=SHAPE)
    exact = [*map(Bounded.exactly, inputs)]
    gradients = backward(Bounded.exactly(dy), *exact, *forward(*exact))
    for index, (value, gradient) in enumerate(zip(inputs, gradients, strict=True)):
        step = 1e-6 * random.normal(size=value.shape)
        above, below = (
            forward(*exact[:index], Bounded.exactly(moved), *exact[index + 1 :])[0].center
            for moved in (value + step, value - step)
        )
        assert_allclose(np.sum(gradient.center * step), np.sum(dy * (above - below)) / 2, rtol=1e-5)


check(
    lambda x, scale: oracle.rmsnorm(x, scale, None, AXES, 0.1),
    lambda dy, x, scale, y, rstd: oracle.rmsnorm_backward(dy, x, scale, rstd, AXES),
    (4, 6),
)
check(
    lambda x, scale, shift: oracle.layernorm(x, scale, shift, AXES, 0.1),
    lambda dy, x, scale, shift, y, *saved: oracle.layernorm_backward(dy, x, scale, *saved, AXES),
    (4, 6),
    (4, 6),
)

given = [*map(Bounded.exactly, random.uniform(1, 2, (2, 5)))]
check(
    lambda x, scale, shift: [oracle.layernorm_apply(x, scale, shift, *given, AXES)],
    lambda dy, x, scale, shift, y: oracle.layernorm_backward(dy, x, scale, *given, AXES, True),
    (4, 6),
    (4, 6),
)


def check_groupnorm(groups, axis, silu):
    def forward(x, scale, shift):
        y, *saved = oracle.groupnorm(x, scale, shift, groups, axis, 0.1)
        return oracle.silu(y) if silu else y, *saved

    def backward(dy, x, scale, shift, y, *saved):
        return oracle.groupnorm_backward(dy, x, scale, shift, *saved, groups, axis, silu)

    check(forward, backward, SHAPE[axis], SHAPE[axis])


check_groupnorm(2, 2, silu=True)
check_groupnorm(5, 1, silu=False)

check(
    lambda x: [oracle.softmax(x, AXES, 0.7)],
    lambda dy, x, y: [oracle.softmax_backward(dy, y, AXES, 0.7)],
)
check(
    lambda x: [oracle.log_softmax(x, AXES, -1.3)],
    lambda dy, x, y: [oracle.log_softmax_backward(dy, y, AXES, -1.3)],
)
