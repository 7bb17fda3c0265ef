"""Prints the largest error of each math op in ulps, and fails if one is over its bound."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from normc import tools
from normc.ulps.functions import FUNCTIONS, Array, Function, draw_arguments

# The type, NumPy's name for it, and whether to pass --fast-math. In the order of the bounds.
FORMS = [("f32", "float32", False), ("f64", "float64", False), ("f32", "float32", True)]


def spell(function: Function, element: str, arguments: list[Array]) -> str:
    tensor = f"tensor<{arguments[0].size}x{element}>"
    names = [f"%x{index}" for index in range(len(arguments))]
    signature = ", ".join(f"{name}: {tensor}" for name in names)
    constant = ""
    if isinstance(function.second, int | float):
        names.append("%c")
        constant = f"%c = arith.constant dense<{float(function.second)}> : {tensor}"
    return f"""func.func @f({signature}) -> {tensor} {{
      {constant}
      %y = {function.op} {", ".join(names)} : {tensor}
      return %y : {tensor}
    }}"""


def execute(source: str, arguments: list[Array], flags: list[str]) -> Array:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "f.mlir").write_text(source)
        files = [folder / f"x{index}.npy" for index in range(len(arguments))]
        for file, argument in zip(files, arguments, strict=True):
            np.save(file, argument)
        inputs = [f"--input={file}" for file in files]
        tools.run("norm-run", folder / "f.mlir", *inputs, f"--output={folder}/y.npy", *flags)
        return np.asarray(np.load(folder / "y.npy"))


def count_ulps(actual: Array, exact: Array, is_absolute: bool) -> Array:
    """A wrong NaN, infinity or sign of zero is infinitely far off."""
    limits = np.finfo(actual.dtype)
    # An infinity stands for the power of two after the largest number.
    beyond = np.ldexp(np.longdouble(1), limits.maxexp)
    got, wanted = (np.clip(each.astype(np.longdouble), -beyond, beyond) for each in (actual, exact))
    size = np.clip(np.abs(wanted), 1 if is_absolute else limits.smallest_normal, limits.max)
    errors = np.abs(got - wanted) / np.ldexp(np.longdouble(limits.eps), np.frexp(size)[1] - 1)
    is_same = (actual == exact) & (np.signbit(actual) == np.signbit(exact))
    is_same |= np.isnan(actual) & np.isnan(exact)
    is_special = ~np.isfinite(exact) | np.isnan(actual) | ((exact == 0) & (not is_absolute))
    return np.where(is_same, 0, np.where(is_special, np.inf, errors))


def measure(function: Function, form: int, flags: list[str], points: int) -> tuple[float, str]:
    """The largest error, and where it is."""
    element, dtype, is_fast = FORMS[form]
    with np.errstate(all="ignore"):
        arguments = draw_arguments(function, dtype, points, is_fast)
        source = spell(function, element, arguments)
        actual = execute(source, arguments, flags + ["--fast-math"] * is_fast)
        operands = list(arguments)
        if isinstance(function.second, int | float):
            operands.append(np.full(actual.size, function.second, dtype))
        exact = function.reference(*(each.astype(np.longdouble) for each in operands))
        errors = count_ulps(actual, exact, is_fast and function.is_absolute)
    worst = errors.argmax()
    place = ", ".join(str(each[worst]) for each in operands)
    return float(errors[worst]), f"gives {actual[worst]} for {exact[worst]} at {place}"


def count_instructions(function: Function, form: int, target: str) -> float:
    """For each element of a large tensor, with its load and store."""
    element, dtype, is_fast = FORMS[form]
    arguments: list[Array] = [np.empty(2**22, dtype)] * function.arity
    with tempfile.TemporaryDirectory() as name:
        source, counts = Path(name, "f.mlir"), Path(name, "counts.json")
        source.write_text(spell(function, element, arguments))
        flags = [f"--target={target}", "--sample=3", f"--stats-json={counts}"]
        tools.run("norm-run", source, *flags, *["--fast-math"] * is_fast)
        [launch] = json.loads(counts.read_text())["launches"]
    return float(launch["instructions"] / arguments[0].size)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m normc.ulps", description=__doc__)
    parser.add_argument("--target", default="sm_90,gfx942", help="chips, with commas between")
    parser.add_argument("--device", default="sim")
    parser.add_argument("--points", type=int, default=300_000, help="random arguments for each")
    parser.add_argument("--filter", default="", help="only functions whose name has this text")
    parser.add_argument(
        "--instructions", action="store_true", help="add those for each element, on the first chip"
    )
    options = parser.parse_args()
    targets = options.target.split(",")
    functions = [function for function in FUNCTIONS if options.filter in function.name]
    if not functions or options.points < 1:
        parser.error("nothing to measure")
    if np.finfo(np.longdouble).nmant < 63:
        parser.error("the reference needs a long double that is wider than f64")

    failures = []
    print("| Function | f32 | f64 | Fast f32 |\n|---|---|---|---|")
    for function in functions:
        cells = []
        for form, bound in enumerate(function.bounds):
            if bound is None:
                cells.append("the same")
                continue
            runs = ([f"--device={options.device}", f"--target={target}"] for target in targets)
            error, place = max(measure(function, form, flags, options.points) for flags in runs)
            cells.append(f"{error:.2f}")
            if options.instructions:
                cells[-1] += f" ({count_instructions(function, form, targets[0]):.0f})"
            if error > bound:
                failures.append(f"{function.name} in {FORMS[form][0]} {place}: over {bound} ulps")
        print(f"| {' | '.join([function.name, *cells])} |", flush=True)
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except tools.ToolError as error:
        sys.exit(f"error: {error}")
