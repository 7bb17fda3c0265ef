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
    file_dtype: str  # NumPy has no bf16 or fp8, which norm-run reads and writes as f32.
    precision: int
    min_exponent: int
    largest: float
    saturates: bool = False

    @property
    def ulp(self) -> float:
        """The gap between 1 and the next value."""
        return 2.0 ** (1 - self.precision)

    @property
    def smallest_normal(self) -> float:
        return 2.0**self.min_exponent

    def round(self, values: Array) -> Array:
        """Rounds to nearest, ties to even, with subnormals. Overflow saturates or is infinite."""
        _, exponent = np.frexp(values)
        last_bit = np.maximum(exponent, self.min_exponent + 1) - self.precision
        rounded = np.ldexp(np.rint(np.ldexp(values, -last_bit)), last_bit)
        overflow = np.copysign(self.largest if self.saturates else np.inf, rounded)
        return np.asarray(np.where(np.abs(rounded) > self.largest, overflow, rounded))


@dataclass(frozen=True)
class IntegerType:
    name: str
    bytes: int
    file_dtype: str

    @property
    def least(self) -> float:
        return float(np.iinfo(self.file_dtype).min)

    @property
    def largest(self) -> float:
        return float(np.iinfo(self.file_dtype).max)

    def round(self, values: Array) -> Array:
        """Rounds to nearest, ties to even, and saturates. NaN gives 0."""
        return np.asarray(np.clip(np.rint(np.nan_to_num(values)), self.least, self.largest))


ElementType = FloatType | IntegerType


def _ieee(name: str, bytes: int, file_dtype: str, precision: int) -> FloatType:
    max_exponent = 2 ** (8 * bytes - precision - 1) - 1
    largest = math.ldexp(2 - 2.0 ** (1 - precision), max_exponent)
    return FloatType(name, bytes, file_dtype, precision, 1 - max_exponent, largest)


def _fp8(name: str, precision: int, min_exponent: int, largest: float) -> FloatType:
    return FloatType(name, 1, "float32", precision, min_exponent, largest, saturates=True)


F64 = _ieee("f64", 8, "float64", precision=53)
F32 = _ieee("f32", 4, "float32", precision=24)
F16 = _ieee("f16", 2, "float16", precision=11)
BF16 = _ieee("bf16", 2, "float32", precision=8)
UI8 = IntegerType("ui8", 1, "uint8")
I32 = IntegerType("i32", 4, "int32")

_ELEMENTS: list[ElementType] = [
    F64,
    F32,
    F16,
    BF16,
    _fp8("f8E4M3FN", precision=4, min_exponent=-6, largest=448),
    _fp8("f8E5M2", precision=3, min_exponent=-14, largest=57344),
    _fp8("f8E4M3FNUZ", precision=4, min_exponent=-7, largest=240),
    _fp8("f8E5M2FNUZ", precision=3, min_exponent=-15, largest=57344),
    IntegerType("i8", 1, "int8"),
    UI8,
    IntegerType("i16", 2, "int16"),
    IntegerType("ui16", 2, "uint16"),
    I32,
    IntegerType("ui32", 4, "uint32"),
    IntegerType("i64", 8, "int64"),
]
ELEMENT_TYPES = {element.name: element for element in _ELEMENTS}


def arithmetic_type(*elements: ElementType) -> FloatType:
    """What an op with these input and result types computes in."""
    return F64 if F64 in elements else F32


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

    def reduced(self, axes: Sequence[int], keep_dims: bool) -> "TensorType":
        kept = tuple(Size(1) if axis in axes else size for axis, size in enumerate(self.sizes))
        return replace(self, sizes=kept) if keep_dims else self.without(axes)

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
