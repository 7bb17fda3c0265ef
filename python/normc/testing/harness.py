"""Runs a case through norm-run and says what is wrong with the outcome."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .builder import Value
from .case import Case, Function
from .tensor_types import TensorType
from .traffic import Statistics

Output = NDArray[np.generic]


class RunError(Exception):
    """norm-run did not exit with status 0, or a case could not get its right answers."""


def find_chip(norm_run: str, device: str) -> str:
    """The chip that norm-run compiles for when it is given none."""
    source = "func.func @f(%x: tensor<1xf32>) -> tensor<1xf32> { return %x : tensor<1xf32> }"
    command = [norm_run, "-", f"--device={device}"]
    run = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    if chosen := re.search(r"using --target=(\w+)", run.stderr):
        return chosen[1]
    raise RunError(run.stderr.strip())


def save_inputs(arguments: Sequence[Value], folder: Path) -> list[str]:
    """Writes each tensor to a file, and returns the flags that pass all `arguments`."""
    flags = []
    for index, value in enumerate(arguments):
        if value.is_scalar:
            flags.append(f"--input={value.array.item()}")
        else:
            path = folder / f"argument{index}.npy"
            np.save(path, value.array)
            flags.append(f"--input={path}")
    return flags


def mismatch(expected: Value, output: Output) -> str | None:
    """Describes how `output` differs from every right answer."""
    dtype, shape = expected.type.element.file_dtype, expected.type.shape
    if (output.dtype.name, output.shape) != (dtype, shape):
        return f"expected {dtype} {shape}, but got {output.dtype} {output.shape}"
    with np.errstate(invalid="ignore"):
        wrong = ~expected.data.admits(output.astype(np.float64))
    if not wrong.any():
        return None
    first = tuple(int(index) for index in np.unravel_index(wrong.argmax(), shape))
    return (
        f"{wrong.sum()} of {wrong.size} values are wrong; at {list(first)}, expected "
        f"{expected.data.center[first]:.9g} +- {expected.data.error[first]:.2g}, "
        f"but got {float(output[first]):.9g}"
    )


def _buffer_types(function: Function) -> dict[str, TensorType]:
    return {
        f"{kind}{index}": value.type
        for kind, values in [("argument", function.arguments), ("result", function.results)]
        for index, value in enumerate(values)
    }


@dataclass(frozen=True)
class Harness:
    norm_run: str
    examples: Path
    device: str
    targets: Sequence[str | None] = (None,)  # None leaves the choice to norm-run.
    orders: Sequence[str] = ("forward",)
    check_reference: bool = False

    def faults(self, case: Case, folder: Path, bundle: Path | None = None) -> Iterator[str]:
        """Runs `case` for each target and thread order, with its files in `folder`.

        A `bundle` stands in for the case's function, which is then not compiled.
        """
        function = case.build()
        source = folder / "case.mlir"
        if case.example:
            source = self.examples / f"{case.example}.mlir"
        else:
            source.write_text(function.source)
        command = [self.norm_run, str(bundle or source), f"--device={self.device}"]
        command += save_inputs(function.arguments, folder)
        if not bundle:
            command += case.compiler_flags
        for buffer, layout in case.layouts.items():
            command += layout.flags(buffer)
        targets = [target for target in self.targets if case.suits(target)]
        for target in targets:
            flags = [f"--target={target}"] if target else []
            if self.check_reference and target == targets[0]:
                flags.append(f"--reference={source}" if bundle else "--check")
            for fault in self._target_faults(case, function, command + flags, folder):
                yield f"{target or self.device}: {fault}"

    def _target_faults(
        self, case: Case, function: Function, command: Sequence[str], folder: Path
    ) -> Iterator[str]:
        try:
            first, *repeats = (
                self.run(command, order, len(function.results), folder) for order in self.orders
            )
        except RunError as error:
            yield str(error)
            return
        for index, (expected, output) in enumerate(zip(function.results, first, strict=True)):
            if fault := mismatch(expected, output):
                yield f"result{index}: {fault}"
            for order, repeat in zip(self.orders[1:], repeats, strict=True):
                if repeat[index].tobytes() != output.tobytes():
                    yield f"result{index} differs between {self.orders[0]} and {order} order"
        if self.device == "sim":
            statistics = Statistics(folder / "statistics.json")
            yield from statistics.faults(_buffer_types(function), case.budget)
            if case.strategy and not statistics.could_be(case.strategy):
                yield f"no kernel that ran has the strategy '{case.strategy}'"

    def run(self, command: Sequence[str], order: str, results: int, folder: Path) -> list[Output]:
        """Runs `command` once, and returns its results."""
        outputs = [folder / f"result{index}.npy" for index in range(results)]
        for path in outputs:
            path.unlink(missing_ok=True)
        command = [*command, *(f"--output={path}" for path in outputs)]
        environment = dict(os.environ)
        if self.device == "sim":
            command += [f"--thread-order={order}", f"--stats-json={folder / 'statistics.json'}"]
        elif order == "reverse":
            # Only the PTX interpreter obeys this. On a GPU the run is a plain repeat.
            environment["PTX_DRIVER_REVERSE"] = "1"
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if run.returncode:
            status = f"exit status {run.returncode} from {shlex.join(command)}"
            raise RunError(f"{status}\n{run.stdout}{run.stderr}".rstrip())
        return [np.load(path) for path in outputs]
