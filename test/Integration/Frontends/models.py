"""What real front ends make of each norm is raised to that op, and runs as one kernel."""

# RUN: %python %s %S/Inputs/torch.mlir %t 38
# RUN: %python %s %S/Inputs/jax.mlir %t 34
# RUN: %python %s %S/Inputs/tosa.mlir %t 36

import re
import subprocess
import sys
from pathlib import Path

from normc.testing import norm_ops
from normc.testing import upstream_ops as ops
from normc.testing.case import Case
from normc.testing.cases.single_ops import SCALES, SHIFTS
from normc.testing.harness import Harness
from normc.testing.runner import run_cases
from normc.testing.traffic import Budget

source, folder, count = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])


def expect(builder, model, element, is_dynamic):
    op = model.split(".")[0]
    is_image = op in ("groupnorm", "instancenorm")
    axis = 3 if is_image and source.stem == "jax" else 1
    sizes = "96" if not is_image else "5x8x24" if axis == 3 else "24x5x8"
    batch = 1 if model.endswith(".one") else 7
    x = builder.argument(f"{'?' * is_dynamic}{batch}x{sizes}x{element}")
    w, b = (builder.argument(x.type.along([axis]), fill) for fill in (SCALES, SHIFTS))
    if model == "rmsnorm.llama":
        (y,) = norm_ops.row_norm(builder, op, x, [1])
        return [ops.binary(builder, "arith.mulf", y, ops.broadcast(builder, w, y.type, [0]))]
    return {
        "layernorm": lambda: norm_ops.row_norm(builder, op, x, [1], w, b),
        "rmsnorm": lambda: norm_ops.row_norm(builder, op, x, [1], w),
        "groupnorm": lambda: norm_ops.groupnorm(builder, x, 4, axis, w, b),
        "instancenorm": lambda: norm_ops.instancenorm(builder, x, axis, w, b),
        "l2norm": lambda: norm_ops.l2norm(builder, x, [1]),
        "softmax": lambda: norm_ops.softmax(builder, x, [1]),
        "log_softmax": lambda: norm_ops.log_softmax(builder, x, [1]),
    }[op]()


def to_case(text):
    model, element, kind = text.split("\n")[0].split()[1:]
    name = f"{model}-{element}-{kind}"
    (folder / f"{name}.mlir").write_text(text)
    emit = lambda builder: expect(builder, model, element, kind == "dynamic")  # noqa: E731
    return Case(name, emit, budget=Budget(kernels=1), example=name)


folder.mkdir(exist_ok=True)
cases = [to_case(text) for text in source.read_text().split("// -----\n")[1:]]
command = ["norm-opt", source, "--split-input-file", "--norm-raise"]
raised = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
faults = 0
for case, text in zip(cases, raised.split("// -----\n")[1:], strict=True):
    left = re.findall(r'= norm\.(\w+)|("reduction"|linalg\.reduce)', text)
    if left != [(re.split(r"[.-]", case.name)[0], "")]:
        print(f"FAIL: {case.name} became {left}")
        faults += 1

passed = run_cases(Harness("norm-run", folder, "sim", targets=["sm_90"]), cases, jobs=2)
assert (passed, faults) == (count, 0)
