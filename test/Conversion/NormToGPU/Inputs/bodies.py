"""Bodies with several reductions, as the arguments that follow `how` in `generics.run`."""

import numpy as np

random = np.random.default_rng(0)


def fill(sizes, **dims_of):
    return {
        name: (dims, random.normal(size=[sizes[dim] for dim in dims]).astype(np.float32))
        for name, dims in dims_of.items()
    }


def write_outputs(**dims_of):
    return {name: (dims, "f32") for name, dims in dims_of.items()}


NORMALIZE = """
  %centred = arith.subf %x, %mean : f32
  %normed = arith.mulf %centred, %rstd : f32
  %product = arith.mulf %dy, %normed : f32
  %g = arith.mulf %dy, %gain : f32"""
PROJECT = """
  %along = arith.mulf %normed, %slope : f32
  %fitted = arith.addf %along, %level : f32
  %rest = arith.subf %g, %fitted : f32
  %dx = arith.mulf %rest, %rstd : f32"""


def write_backward(closed, opened):
    return f"""{NORMALIZE}
      %weighted = arith.mulf %g, %normed : f32
      %level = norm.reduce mean %g over [{closed}]
      %slope = norm.reduce mean %weighted over [{closed}]
      %dgain = norm.reduce sum %product over [{opened}]
      %dshift = norm.reduce sum %dy over [{opened}]
      {PROJECT}"""


def layer_backward(**sizes):
    inputs = fill(sizes, dy="mn", x="mn", gain="n", mean="m", rstd="m")
    return "mn", inputs, write_outputs(dx="mn", dgain="n", dshift="n"), write_backward("n", "m")


def group_backward(**sizes):
    """The dims are in the order of `sizes`. The parameters' gradients are open over (n, s)."""
    dims = "".join(sizes)
    inputs = fill(sizes, dy=dims, x=dims, gain="gc", mean="ng", rstd="ng")
    outputs = write_outputs(dx=dims, dgain="gc", dshift="gc")
    return dims, inputs, outputs, write_backward("s, c", "n, s")


def group_backward_by_channel(**sizes):
    """The sums over space are outputs, and are reduced again over the channels of a group."""
    dims, inputs, _, _ = group_backward(**sizes)
    body = f"""{NORMALIZE}
      %dgain = norm.reduce mean %product over [s]
      %dshift = norm.reduce mean %dy over [s]
      %levels = arith.mulf %dshift, %gain : f32
      %slopes = arith.mulf %dgain, %gain : f32
      %level = norm.reduce mean %levels over [c]
      %slope = norm.reduce mean %slopes over [c]
      {PROJECT}"""
    return dims, inputs, write_outputs(dx=dims, dgain="ngc", dshift="ngc"), body


def norm_then_scale(outputs="scaled peak doubled", **sizes):
    """The largest of a row that has been normalized. `doubled` waits for neither reduction."""
    body = """
      %doubled = arith.addf %x, %x : f32
      %square = arith.mulf %x, %x : f32
      %power = norm.reduce mean %square over [n]
      %rstd = math.rsqrt %power : f32
      %normed = arith.mulf %x, %rstd : f32
      %y = arith.mulf %normed, %gain : f32
      %size = math.absf %y : f32
      %peak = norm.reduce max %size over [n]
      %scaled = arith.divf %y, %peak : f32"""
    dims = "".join(sizes)
    dims_of = {name: dims.replace("n", "") if name == "peak" else dims for name in outputs.split()}
    return dims, fill(sizes, x=dims, gain="n"), write_outputs(**dims_of), body
