"""Each element type goes in and comes out unchanged, as a tensor and as a scalar."""

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import subprocess
from pathlib import Path

import numpy as np


def run(source, *flags, target="sm_90"):
    Path("f.mlir").write_text(source)
    command = ["norm-run", "f.mlir", "--device=sim", f"--target={target}", "--check", *flags]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    assert outcome.returncode == 0, outcome.stderr
    return outcome.stdout


def choose(element):
    """`where(mask, x, s)`. Unsigned elements are cast, as `arith` has none."""
    signless = element.removeprefix("u")
    cast = "tensor.bitcast" if signless != element else "tensor.cast"
    given, inner = f"tensor<4x{element}>", f"tensor<4x{signless}>"
    return f"""func.func @f(%mask: tensor<4xi1>, %x: {given}, %s: {signless}) -> {given} {{
      %kept = {cast} %x : {given} to {inner}
      %other = tensor.splat %s : {inner}
      %chosen = arith.select %mask, %kept, %other : tensor<4xi1>, {inner}
      %y = {cast} %chosen : {inner} to {given}
      return %y : {given}
    }}"""


np.save("mask.npy", np.array([True, True, False, True]))
INPUTS = ["--input=mask.npy", "--input=x.npy"]
CASES = {
    "i1": (np.bool_, [1, 0, 0, 0], 1),
    "i8": (np.int8, [-128, 127, 0, -1], -5),
    "ui8": (np.uint8, [0, 255, 0, 128], 5),
    "i16": (np.int16, [-32768, 32767, 0, -1], -300),
    "ui16": (np.uint16, [0, 65535, 0, 32768], 300),
    "i32": (np.int32, [-(2**31), 2**31 - 1, 0, -1], -70000),
    "ui32": (np.uint32, [0, 2**32 - 1, 0, 2**31], 70000),
    "i64": (np.int64, [-(2**63), 2**63 - 1, 0, 2**53 + 1], -(2**40)),
    "f16": (np.float16, [65504, 2**-24, 0, np.nan], -1.5),
    "bf16": (np.float32, [2**100, 2**-133, 0, np.inf], -1.5),
    "f64": (np.float64, [1e300, 5e-324, 0, 1 + 2**-52], 0.1),
    "f8E4M3FN": (np.float32, [448, 2**-9, 0, np.nan], -1.125),
    "f8E5M2": (np.float32, [57344, 2**-16, 0, -np.inf], -1.25),
    "f8E4M3FNUZ": (np.float32, [240, 2**-10, 0, np.nan], -1.125),
    "f8E5M2FNUZ": (np.float32, [57344, 2**-17, 0, np.nan], -1.25),
}
for index, (element, (dtype, numbers, scalar)) in enumerate(CASES.items()):
    values = np.array(numbers, dtype)
    np.save("x.npy", values)
    target = ["sm_90", "gfx942"][index % 2]
    run(choose(element), *INPUTS, f"--input={scalar}", "--output=y.npy", target=target)
    values[2] = scalar
    np.testing.assert_array_equal(np.load("y.npy"), values, strict=True)

# Integers are printed in full, where a double would round them.
np.save("x.npy", np.array(CASES["i64"][1], np.int64))
printed = run(choose("i64"), *INPUTS, "--input=7")
assert "[-9223372036854775808, 9223372036854775807, 7, 9007199254740993]" in printed, printed

# Random masks hold both values, and no others.
run(choose("i1").replace("<4x", "<64x"), "--output=y.npy")
assert set(np.load("y.npy").view(np.uint8)) == {0, 1}
