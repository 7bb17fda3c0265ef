"""Wraps the body of a `norm.generic` in a function, and runs it with `norm-run --check`."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

ELEMENTS = {"float16": "f16", "float32": "f32", "float64": "f64", "int8": "i8", "int32": "i32"}
DEVICE, TARGET = sys.argv[1:3]
CLUSTER = "cluster" if TARGET == "sm_90" else "grid"


def pick(cases):
    """A last argument of `1/3` picks the second of every three."""
    start, step = map(int, sys.argv[-1].split("/"))
    return cases[start::step]


def write_function(dims, dynamic, inputs, outputs, body, schedule):
    """Each dim is one letter. The first input has all that are `dynamic`."""
    sizes = {}
    for indices, array in inputs.values():
        sizes.update(zip(indices, array.shape, strict=True))

    def spell(indices, element):
        shape = ["?" if dim in dynamic else str(sizes[dim]) for dim in indices]
        return f"tensor<{'x'.join([*shape, element])}>"

    elements = {name: ELEMENTS[array.dtype.name] for name, (_, array) in inputs.items()}
    types = {name: spell(indices, elements[name]) for name, (indices, _) in inputs.items()}
    results = [spell(*output) for output in outputs.values()]
    first, (first_indices, _) = next(iter(inputs.items()))

    lines = []
    for dim in dynamic:
        lines.append(f"%axis.{dim} = arith.constant {first_indices.index(dim)} : index")
        lines.append(f"%size.{dim} = tensor.dim %in.{first}, %axis.{dim} : {types[first]}")
    ins = [f"%in.{name}[{', '.join(inputs[name][0])}] : {types[name]}" for name in inputs]
    outs = []
    for (name, (indices, _)), result in zip(outputs.items(), results, strict=True):
        dynamic_sizes = ", ".join(f"%size.{dim}" for dim in indices if dim in dynamic)
        lines.append(f"%out.{name} = tensor.empty({dynamic_sizes}) : {result}")
        outs.append(f"%out.{name}[{', '.join(indices)}] : {result}")
    lines += [
        f"%all:{len(outs)} = norm.generic dims({', '.join(dims)})",
        f"ins({', '.join(ins)}) outs({', '.join(outs)})",
        f"schedule = #norm.schedule<block, {schedule}> {{" if schedule else "{",
        f"^bb0({', '.join(f'%{name}: {element}' for name, element in elements.items())}):",
        body,
        f"norm.yield {', '.join(f'%{name}' for name in outputs)}",
        f": {', '.join(element for _, element in outputs.values())} }}",
        f"return {', '.join(f'%all#{number}' for number in range(len(outs)))}",
        f": {', '.join(results)} }}",
    ]
    arguments = ", ".join(f"%in.{name}: {tensor}" for name, tensor in types.items())
    return "\n".join([f"func.func @f({arguments}) -> ({', '.join(results)}) {{", *lines])


def run(how, dims, inputs, outputs, body, dynamic=""):
    """`how` is a strategy, or the axes of a schedule.

    `inputs` maps each name to its dims and array, and `outputs` to its dims and element type.
    Gives the outputs by name and, on the simulator, the counts of each launch.
    """
    is_written = how.startswith("[")
    source = write_function(dims, dynamic, inputs, outputs, body, how if is_written else None)
    Path("f.mlir").write_text(source)
    command = ["norm-run", "f.mlir", "--check", f"--device={DEVICE}", f"--target={TARGET}"]
    if how and not is_written:
        command.append(f"--strategy={how}")
    if DEVICE == "sim":
        command += ["--thread-order=shuffled", "--stats-json=counts.json"]
    for name, (_, array) in inputs.items():
        np.save(f"in.{name}.npy", array)
        command.append(f"--input=in.{name}.npy")
    command += [f"--output=out.{name}.npy" for name in outputs]

    print(how or "any strategy", "on", source.partition("->")[0], flush=True)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    launches = json.loads(Path("counts.json").read_text())["launches"] if DEVICE == "sim" else None
    return {name: np.load(f"out.{name}.npy") for name in outputs}, launches


def count_reads(launches, argument, width=None):
    """The bytes of an argument that all the launches read, or read in accesses of `width`."""
    name = f"argument{argument}"
    reads = [launch["buffers"][name]["reads"] for launch in launches if name in launch["buffers"]]
    return sum(way["bytes_by_width"].get(str(width), 0) if width else way["bytes"] for way in reads)
