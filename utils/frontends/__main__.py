"""Writes what each front end makes of each model, as linalg, into one file of the given folder."""

import itertools
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import jax_models
import torch_mlir
import torch_models

TORCH_MLIR_OPT = Path(torch_mlir.__path__[0], "_mlir_libs", "torch-mlir-opt")
IREE_OPT = Path(sys.executable).with_name("iree-opt")
FROM_TOSA = (
    "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor),canonicalize,cse"
)
HEADER = "// Written by utils/frontend-inputs.sh.\n"
# Each 16-bit type is tried with one kind of shape.
VARIANTS = [("f32", False), ("f32", True), ("bf16", False), ("f16", True)]
# Nothing published lowers the first one's `dynamic_reshape`. The second has its batch in constants.
ONLY_STATIC = [("jax", "groupnorm"), ("tosa", "instancenorm")]


def _run(tool: str | Path, pipeline: str, source: str) -> str:
    command = [str(tool), f"--pass-pipeline=builtin.module({pipeline})"]
    return subprocess.run(
        command, input=source, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def through_stablehlo(model: str, element: str, is_dynamic: bool) -> str:
    source = jax_models.lower(model, element, is_dynamic)
    if not is_dynamic:
        return _run(TORCH_MLIR_OPT, "inline,stablehlo-legalize-to-linalg,canonicalize,cse", source)
    # StableHLO's own pass leaves dynamic broadcasts, and only XLA lowers its checks of sizes.
    source = re.sub(r".*custom_call @shape_assertion.*\n", "", source)
    pipeline = "inline,iree-stablehlo-input-transformation-pipeline,canonicalize,cse"
    return _run(IREE_OPT, pipeline, source)


def through_tosa(model: str, element: str, is_dynamic: bool) -> str:
    source = torch_models.lower(model, element, False, "tosa")
    # torch-mlir emits only static TOSA for most of these. No other size equals the batch.
    if is_dynamic:
        source = source.replace(f"tensor<{torch_models.BATCH}x", "tensor<?x")
        source = source.replace(f"dense<[{torch_models.BATCH},", "dense<[-1,")
    return _run("mlir-opt-22", FROM_TOSA, source)


def _write(path: Path, lower: Callable[[str, str, bool], str], models: Iterable[str]) -> None:
    parts = [HEADER]
    for model, (element, is_dynamic) in itertools.product(models, VARIANTS):
        if is_dynamic and ((path.stem, model) in ONLY_STATIC or model.endswith(".one")):
            continue
        name = f"{model} {element} {'dynamic' if is_dynamic else 'static'}"
        parts.append(f"// {name}\n{lower(model, element, is_dynamic).strip()}\n")
    path.write_text("// -----\n".join(parts))


folder = Path(sys.argv[1])
_write(folder / "torch.mlir", torch_models.lower, torch_models.MODELS)
_write(folder / "jax.mlir", through_stablehlo, jax_models.MODELS)
_write(folder / "tosa.mlir", through_tosa, torch_models.MODELS)
for name, is_dynamic in [("transformer-block", False), ("dynamic-block", True)]:
    (folder / f"{name}.mlir").write_text(HEADER + torch_models.lower_transformer_block(is_dynamic))
