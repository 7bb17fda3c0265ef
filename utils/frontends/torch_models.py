"""Small PyTorch models, lowered by torch-mlir to linalg or to TOSA."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional
from torch_mlir import fx
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

Function = Callable[..., Tensor]
DTYPES = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}
BATCH = 7
ROWS, IMAGES = (BATCH, 96), (BATCH, 24, 5, 8)


def llama_rmsnorm(x: Tensor, w: Tensor, _: Tensor) -> Tensor:
    wide = x.float()
    return w * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-5)).to(x.dtype)


def spelled_layernorm(x: Tensor, w: Tensor, b: Tensor) -> Tensor:
    centred = x - x.mean(-1, keepdim=True)
    return b + w * (centred / torch.sqrt(centred.pow(2).mean(-1, keepdim=True) + 1e-5))


# Each takes a tensor of this shape, and a gain and an offset along its axis 1.
MODELS: dict[str, tuple[tuple[int, ...], Function]] = {
    "layernorm": (ROWS, lambda x, w, b: functional.layer_norm(x, (96,), w, b, 1e-5)),
    "layernorm.spelled": (ROWS, spelled_layernorm),
    "rmsnorm": (ROWS, lambda x, w, b: functional.rms_norm(x, (96,), w, 1e-5)),
    "rmsnorm.llama": (ROWS, llama_rmsnorm),
    "groupnorm": (IMAGES, lambda x, w, b: functional.group_norm(x, 4, w, b, 1e-5)),
    "groupnorm.one": ((1, *IMAGES[1:]), lambda x, w, b: functional.group_norm(x, 4, w, b, 1e-5)),
    "instancenorm": (IMAGES, lambda x, w, b: functional.instance_norm(x, weight=w, bias=b)),
    "l2norm": (ROWS, lambda x, w, b: functional.normalize(x, dim=1)),
    "softmax": (ROWS, lambda x, w, b: functional.softmax(x, dim=1)),
    "log_softmax": (ROWS, lambda x, w, b: functional.log_softmax(x, dim=1)),
}


def transformer_block(x: Tensor, w: Tensor, b: Tensor, *weights: Tensor) -> Tensor:
    query, key, value, out, up, down = weights
    normed = functional.layer_norm(x, (32,), w, b, 1e-5)
    scores = (normed @ query) @ (normed @ key).T * 32**-0.5
    x = x + functional.softmax(scores, dim=1) @ (normed @ value) @ out
    return x + functional.relu(functional.rms_norm(x, (32,), w, 1e-5) @ up) @ down


class Model(torch.nn.Module):
    def __init__(self, function: Function) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: Tensor, others: tuple[Tensor, ...]) -> Tensor:
        return self.function(x, *others)


def _export(function: Function, arguments: list[Tensor], is_dynamic: bool, output: str) -> str:
    decompositions = dict(get_decomposition_table())
    # PyTorch's own group norm has an `as_strided`, which needs static sizes, and which TOSA
    # spells with computed indices. torch-mlir's has none.
    if is_dynamic or output == "tosa":
        del decompositions[torch.ops.aten.native_group_norm.default]
    x, *others = arguments
    sizes = ({0: torch.export.Dim("batch")}, (None,) * len(others))
    module = fx.export_and_import(
        Model(function),
        x,
        tuple(others),
        output_type=output,
        decomposition_table=decompositions,
        dynamic_shapes=sizes if is_dynamic else None,
    )
    return str(module)


def lower(model: str, element: str, is_dynamic: bool, output: str = "linalg-on-tensors") -> str:
    shape, function = MODELS[model]
    arguments = [torch.zeros(each, dtype=DTYPES[element]) for each in (shape, shape[1], shape[1])]
    return _export(function, arguments, is_dynamic, output)


def lower_transformer_block(is_dynamic: bool) -> str:
    shapes = [(8, 32), (32,), (32,), *[(32, 32)] * 6]
    return _export(
        transformer_block, list(map(torch.zeros, shapes)), is_dynamic, "linalg-on-tensors"
    )
