"""Runs the transformer block under upstream's host lowering, and compares it with NumPy.

Usage: run_model.py MODULE SHARED_LIBS. The module is on tensors, and its function is @main.
"""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np

LOWERING = [
    "--one-shot-bufferize=bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--gpu-to-llvm=use-bare-pointers-for-kernels",
    "--reconcile-unrealized-casts",
]


def transformer_block(x, w, b, query, key, value, out, up, down):
    normed = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5) * w + b
    scores = np.exp((normed @ query) @ (normed @ key).T * 32**-0.5)
    x = x + scores / scores.sum(1, keepdims=True) @ (normed @ value) @ out
    normed = x / np.sqrt((x * x).mean(1, keepdims=True) + 1e-5) * w
    return x + np.maximum(normed @ up, 0) @ down


random = np.random.default_rng(0)
inputs = [random.normal(0, 1, shape) for shape in [(8, 32), 32, 32]]
inputs += [random.normal(0, 0.2, (32, 32)) for _ in range(6)]
inputs = [each.astype(np.float32) for each in inputs]
types = [f"tensor<{'x'.join(map(str, each.shape))}xf32>" for each in inputs]
constants = "\n".join(
    f'%a{number} = arith.constant dense<"0x{each.tobytes().hex()}"> : {type}'
    for number, (each, type) in enumerate(zip(inputs, types, strict=True))
)
names = ", ".join(f"%a{number}" for number in range(1, len(inputs)))
text = Path(sys.argv[1]).read_text().rstrip().removesuffix("}")
rows = re.search(r"@main\(%arg0: (tensor<.*?>)", text)[1]
caller = f"""
func.func private @printMemrefF32(tensor<*xf32>)
func.func @run() {{
  {constants}
  %x = tensor.cast %a0 : {types[0]} to {rows}
  %y = call @main(%x, {names}) : ({rows}, {", ".join(types[1:])}) -> {rows}
  %printed = tensor.cast %y : {rows} to tensor<*xf32>
  call @printMemrefF32(%printed) : (tensor<*xf32>) -> ()
  return
}}
}}"""

text += caller
runner = ["mlir-runner", "-e=run", "--entry-point-result=void", f"--shared-libs={sys.argv[2]}"]
for command in (["mlir-opt", *LOWERING], runner):
    text = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
numbers = re.findall(r"-?[\d.]+(?:e-?\d+)?|nan|inf", text.split("data =")[1])
expected = transformer_block(*(each.astype(np.float64) for each in inputs))
# The runner prints six digits.
np.testing.assert_allclose(np.array(numbers, float), expected.ravel(), rtol=1e-5, atol=1e-5)
