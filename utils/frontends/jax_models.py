"""Small Flax and JAX models, lowered to StableHLO. Their images have channels last."""

from collections.abc import Callable
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
from jax import Array

DTYPES = {"f32": jnp.float32, "f16": jnp.float16, "bf16": jnp.bfloat16}
ROWS, IMAGES = (7, 96), (7, 5, 8, 24)


def _layer(layer: Any, **options: Any) -> Callable[..., Array]:
    def apply(x: Array, w: Array, b: Array) -> Array:
        parameters = {"scale": w} if layer is nn.RMSNorm else {"scale": w, "bias": b}
        return layer(epsilon=1e-5, dtype=x.dtype, **options).apply({"params": parameters}, x)

    return apply


def spelled_layernorm(x: Array, w: Array, b: Array) -> Array:
    deviation = jnp.sqrt(jnp.var(x, axis=-1, keepdims=True) + 1e-5)
    return (x - jnp.mean(x, axis=-1, keepdims=True)) / deviation * w + b


def l2norm(x: Array, _w: Array, _b: Array) -> Array:
    return x / jnp.maximum(jnp.linalg.norm(x, axis=-1, keepdims=True), 1e-12)


# Each takes a tensor of this shape, and a gain and an offset along its last axis.
MODELS: dict[str, tuple[tuple[int, ...], Callable[..., Array]]] = {
    "layernorm": (ROWS, _layer(nn.LayerNorm)),
    "layernorm.two_pass": (ROWS, _layer(nn.LayerNorm, use_fast_variance=False)),
    "layernorm.spelled": (ROWS, spelled_layernorm),
    "rmsnorm": (ROWS, _layer(nn.RMSNorm)),
    "groupnorm": (IMAGES, _layer(nn.GroupNorm, num_groups=4)),
    "instancenorm": (IMAGES, _layer(nn.InstanceNorm)),
    "l2norm": (ROWS, l2norm),
    "softmax": (ROWS, lambda x, w, b: jax.nn.softmax(x)),
    "log_softmax": (ROWS, lambda x, w, b: jax.nn.log_softmax(x)),
}


def lower(model: str, element: str, is_dynamic: bool) -> str:
    (batch, *rest), function = MODELS[model]
    if is_dynamic:
        (batch,) = jax.export.symbolic_shape("batch")
    shapes = [(batch, *rest), rest[-1:], rest[-1:]]
    arguments = [jax.ShapeDtypeStruct(shape, DTYPES[element]) for shape in shapes]
    return jax.export.export(jax.jit(function, keep_unused=True))(*arguments).mlir_module()
