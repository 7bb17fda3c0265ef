# RUN: %python %s sm_90 %t
# RUN: %python %s gfx942 %t
"""With --batch-invariant, a row has the same bits alone as in a batch of any size."""

import sys
from dataclasses import replace
from pathlib import Path

from normc.testing.case import case
from normc.testing.cases.fusion import add_norm
from normc.testing.cases.single_ops import groupnorm, row_norm
from normc.testing.harness import Harness, save_inputs

chip, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)
harness = Harness("norm-run", folder, "sim")


def run(function, arguments, flags):
    (folder / "case.mlir").write_text(function.source)
    command = ["norm-run", str(folder / "case.mlir"), "--device=sim", f"--target={chip}", *flags]
    command += save_inputs(arguments, folder)
    return harness.run(command, "forward", len(function.results), folder)


def differences(make, count, flags):
    """The batches whose results differ from those of the same rows among `count`."""
    whole = make(count).build()
    expected = run(whole, whole.arguments, flags)
    for spelling, rows in [
        ("1", slice(0, 1)),
        ("?1", slice(count - 1, count)),
        ("5", slice(3, 8)),
        (f"?{count - 1}", slice(1, count)),
    ]:
        arguments = [
            replace(value, data=value.data.rearrange(lambda array, rows=rows: array[rows]))
            if len(value.type.shape) > 1
            else value
            for value in whole.arguments
        ]
        actual = run(make(spelling).build(), arguments, flags)
        if any(a.tobytes() != b[rows].tobytes() for a, b in zip(actual, expected, strict=True)):
            yield spelling


# The results are f32, in which another order of summation shows.
FAMILIES = [
    (lambda rows: case(row_norm, "layernorm", f"{rows}x48xf32"), 5000),
    (lambda rows: case(row_norm, "layernorm", f"{rows}x1001xf16", result="f32"), 600),
    (lambda rows: case(row_norm, "rmsnorm", f"{rows}x?777xf32"), 300),
    (lambda rows: case(add_norm, "rmsnorm", f"{rows}x2048xf32"), 300),
    (lambda rows: case(row_norm, "layernorm", f"{rows}x65536xf32"), 20),
    (lambda rows: case(groupnorm, f"{rows}x16x16x80xf32", 8, 3), 40),
    (lambda rows: case(groupnorm, f"{rows}x12x15x15xf32", 4, 1), 150),
]

for make, count in FAMILIES:
    different = list(differences(make, count, ["--batch-invariant"]))
    assert not different, (make(count).name, different)

# Without the flag these shapes do tell schedules apart.
assert any(any(differences(make, count, [])) for make, count in FAMILIES)
