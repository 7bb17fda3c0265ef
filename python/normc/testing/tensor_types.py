"""MLIR's element and tensor types, and how each rounds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class FloatType:
    name: str
    bytes: int
    file_dtype: str  # NumPy has no bf16, which norm-run reads and writes as f32.
    precision: int
    max_exponent: int

    @property
    def ulp(self) -> float:
        """The gap between 1 and the next value."""
        return 2.0 ** (1 - self.precision)

    @property
    def smallest_normal(self) -> float:
        return 2.0 ** (1 - self.max_exponent)

    def round(self, values: Array) -> Array:
        """Rounds to nearest, ties to even, with subnormals and overflow to infinity."""
        _, exponent = np.frexp(values)
        last_bit = np.maximum(exponent, 2 - self.max_exponent) - self.precision
        rounded = np.ldexp(np.rint(np.ldexp(values, -last_bit)), last_bit)
        overflows = np.abs(rounded) >= 2.0 ** (self.max_exponent + 1)
        return np.asarray(np.where(overflows, np.copysign(np.inf, rounded), rounded))


@dataclass(frozen=True)
class IntegerType:
    name: str
    bytes: int
    file_dtype: str

    def round(self, values: Array) -> Array:
        """Rounds to nearest, ties to even, and saturates. NaN gives 0."""
        limits = np.iinfo(self.file_dtype)
        return np.asarray(np.clip(np.rint(np.nan_to_num(values)), limits.min, limits.max))


ElementType = FloatType | IntegerType

F32 = FloatType("f32", 4, "float32", precision=24, max_exponent=127)
F16 = FloatType("f16", 2, "float16", precision=11, max_exponent=15)
BF16 = FloatType("bf16", 2, "float32", precision=8, max_exponent=127)
UI8 = IntegerType("ui8", 1, "uint8")
ELEMENT_TYPES: dict[str, ElementType] = {"f32": F32, "f16": F16, "bf16": BF16, "ui8": UI8}


@dataclass(frozen=True)
class Size:
    """The size of an axis in one run. The type spells a dynamic one as `?`."""

    value: int
    dynamic: bool = False

    @staticmethod
    def parse(text: str) -> "Size":
        return Size(int(text.lstrip("?")), text.startswith("?"))

    def __str__(self) -> str:
        return "?" if self.dynamic else str(self.value)


@dataclass(frozen=True)
class TensorType:
    sizes: tuple[Size, ...]
    element: ElementType

    @staticmethod
    def parse(text: str) -> "TensorType":
        """Reads `?5x64xf16` as `tensor<?x64xf16>`, to be run with 5 rows."""
        *sizes, element = text.split("x")
        return TensorType(tuple(map(Size.parse, sizes)), ELEMENT_TYPES[element])

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(size.value for size in self.sizes)

    @property
    def elements(self) -> int:
        return math.prod(self.shape)

    @property
    def bytes(self) -> int:
        return self.elements * self.element.bytes

    def of(self, element: str | None) -> "TensorType":
        """The same shape with another element type. None keeps this one."""
        return replace(self, element=ELEMENT_TYPES[element]) if element else self

    def along(self, axes: Sequence[int]) -> "TensorType":
        return replace(self, sizes=tuple(self.sizes[axis] for axis in axes))

    def without(self, axes: Sequence[int]) -> "TensorType":
        return self.along([axis for axis in range(len(self.sizes)) if axis not in axes])

    def __str__(self) -> str:
        return "tensor<" + "".join(f"{size}x" for size in self.sizes) + self.element.name + ">"


@dataclass(frozen=True)
class Layout:
    """Where a tensor's elements lie in its buffer, in one run."""

    strides: tuple[Size, ...]
    offset: Size

    @staticmethod
    def parse(text: str) -> "Layout":
        """Reads `?801x1+?3` as `strided<[?, 1], offset: ?>`, to be run with 801 and 3."""
        strides, _, offset = text.partition("+")
        return Layout(tuple(map(Size.parse, strides.split("x"))), Size.parse(offset or "0"))

    def flags(self, buffer: str) -> list[str]:
        strides = "x".join(str(stride.value) for stride in self.strides)
        return [f"--strides={buffer}={strides}", f"--offset={buffer}={self.offset.value}"]

    def __str__(self) -> str:
        return f"strided<[{', '.join(map(str, self.strides))}], offset: {self.offset}>"
