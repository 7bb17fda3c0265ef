"""An input on one side of a select on scalars is read only when that side is taken."""

import numpy as np
from generics import count_reads, run

random = np.random.default_rng(0)
PARTS = random.normal(size=(9, 5, 260)).astype(np.float32)
ADDEND = random.normal(size=(5, 260)).astype(np.float32)
SELECT = """
  %zero = arith.constant 0.0 : f32
  %is_off = arith.cmpf oeq, %beta, %zero : f32
  %product = arith.mulf %beta, %c : f32
  %added = arith.select %is_off, %zero, %product : f32"""
ADD = """
  %sum = norm.reduce sum %p over [k]
  %y = arith.addf %sum, %added : f32"""


def count_passes(how, body, beta, dims="kmn", parts=PARTS):
    inputs = {"p": (dims, parts), "c": ("mn", ADDEND), "beta": ("", np.array(beta, np.float32))}
    _, launches = run(how, dims, inputs, {"y": ("mn", "f32")}, body)
    return count_reads(launches, 1) / ADDEND.nbytes


for how in ["column", "split", "general"]:
    assert count_passes(how, SELECT + ADD, beta=0) == 0
    assert count_passes(how, SELECT + ADD, beta=2) >= 1

# Nor is it staged, where it feeds a reduction.
CENTRE = """
  %x = arith.addf %p, %added : f32
  %mean = norm.reduce mean %x over [n]
  %y = arith.subf %x, %mean : f32"""
assert count_passes("staged", SELECT + CENTRE, 0, "mn", PARTS[0]) == 0
assert count_passes("staged", SELECT + CENTRE, 2, "mn", PARTS[0]) == 1

# It is read after all if it has another use, or if the condition differs between elements.
assert count_passes("column", SELECT + ADD.replace("%p ", "%c "), beta=0) >= 1
assert count_passes("column", SELECT.replace("oeq, %beta", "ole, %c") + ADD, beta=0) >= 1

# A divisor that was not read would be 0, and the quotient undefined even though it is unused.
DIVIDE = """%bits = arith.bitcast %c : f32 to i32
  %most = arith.constant -1 : i32
  %quotient = arith.divui %most, %bits : i32
  %product = arith.uitofp %quotient : i32 to f32"""
DIVIDED = SELECT.replace("%product = arith.mulf %beta, %c : f32", DIVIDE)
assert count_passes("column", DIVIDED + ADD, beta=0) >= 1
