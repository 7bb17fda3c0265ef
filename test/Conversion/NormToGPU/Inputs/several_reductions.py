"""Runs bodies with several reductions, and counts their kernels and reads on the simulator.

The arguments are the device, the chip, and which of every few cases to run.
"""

from bodies import group_backward, group_backward_by_channel, layer_backward, norm_then_scale
from generics import CLUSTER, count_reads, pick, run

NHWC = {"n": 3, "s": 50, "g": 4, "c": 6}
NCHW = {"n": 3, "g": 4, "c": 6, "s": 52}
PEELED = "[n]<threads = 32, unroll = 3, vector = 4, peel = true>"

# How it is laid out, the body, its dynamic dims, its kernels, and the passes over its inputs.
CASES = [
    ("split", layer_backward(m=70, n=264), "m", 2, 1),
    ("block", layer_backward(m=9, n=264), "", 1, 1),
    (CLUSTER, layer_backward(m=9, n=1024), "", 1, 1),
    # The selector deals odd rows out in turn. Then there are fewer rows than blocks.
    ("split", layer_backward(m=131, n=263), "", 2, 1),
    (f"[m]<split = 8, threads = 2, unroll = 2>, {PEELED}", layer_backward(m=5, n=263), "m", 2, 1),
    *[
        (how, body(**sizes), "", 1, 1)
        for body in [group_backward, group_backward_by_channel]
        for sizes in [NHWC, NCHW]
        for how in ["block", "staged", CLUSTER, "grid"]
    ],
    ("column", group_backward(**NHWC), "", 1, 1),
    ("column", group_backward_by_channel(**NHWC), "n", 1, 1),
    ("split", group_backward(**NHWC), "n", 2, 1),
    ("split", group_backward(**NCHW), "", 2, 1),
    ("split", group_backward_by_channel(**NHWC), "", 2, 2),
    ("split", group_backward_by_channel(**NCHW), "n", 2, 2),
    ("general", group_backward_by_channel(**NHWC), "", 6, 4),
    ("staged", norm_then_scale(m=3, n=1500), "", 1, 1),
    (CLUSTER, norm_then_scale(m=3, n=1500), "", 1, 1),
    ("grid", norm_then_scale(m=3, n=1500), "", 1, 1),
    ("split", norm_then_scale(m=3, n=1501), "mn", 3, 3),
    ("split", norm_then_scale(n=300, m=24), "", 3, 3),
    ("split", norm_then_scale("peak", m=3, n=1500), "m", 3, 2),
]

for how, (dims, inputs, outputs, body), dynamic, kernels, passes in pick(CASES):
    _, launches = run(how, dims, inputs, outputs, body, dynamic)
    if launches is None:
        continue
    assert len(launches) == kernels, len(launches)
    assert not any(launch["float_atomics"] for launch in launches)
    for number, (indices, array) in enumerate(inputs.values()):
        if indices != dims:
            continue
        read = count_reads(launches, number)
        assert array.nbytes <= read <= passes * array.nbytes, read / array.nbytes
        if dims == "mn" and "n" not in dynamic:
            assert count_reads(launches, number, width=16) >= 0.9 * read
