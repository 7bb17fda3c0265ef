# RUN: %python %s %t
"""The harness notices right answers that come by a slow path, or do not repeat."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from normc.testing.case import case
from normc.testing.cases.single_ops import row_norm
from normc.testing.harness import Harness
from normc.testing.traffic import Budget

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
harness = Harness("norm-run", folder, "sim", targets=["sm_90"])


def assert_faults(harness, case, *expected):
    faults = "\n".join(harness.faults(case, folder))
    for text in expected:
        assert text in faults, f"no '{text}' in:\n{faults}"


assert_faults(
    harness,
    case(row_norm, "layernorm", "2x1001xf16")
    .forcing("split")
    .within(Budget(kernels=1, min_blocks=5000, unread=("argument1",))),
    "expected at most 1 kernels",
    "expected 4004 to 4004 bytes of argument0 to move",
    "expected 5000 blocks",
    "expected argument1 to stay unread",
)
assert_faults(
    harness,
    case(row_norm, "layernorm", "2x64xf16").laid_out(result0="128x2").within(Budget(kernels=1)),
    "bytes of result0 moved in 16-byte accesses",
)

# The last --strategy wins.
assert_faults(
    harness,
    case(row_norm, "layernorm", "2x64xf16").forcing("grid").tuned("--strategy=warp"),
    "no kernel that ran has the strategy 'grid'",
)

rows = case(row_norm, "layernorm", "2x64xf32")
assert_faults(replace(harness, targets=["sm_1"]), rows, "exit status 1")


class Unrepeatable(Harness):
    """Moves one value of the reverse run by the least amount."""

    def run(self, command, order, results, folder):
        outputs = super().run(command, order, results, folder)
        if order == "reverse":
            outputs[0][1, 7] = np.nextafter(outputs[0][1, 7], np.float32(np.inf))
        return outputs


assert_faults(
    Unrepeatable("norm-run", folder, "sim", orders=["forward", "reverse"]),
    rows,
    "result0 differs between forward and reverse order",
)
