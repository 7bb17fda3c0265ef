//===- ValueType.h - The shape and layout of a tensor -----------*- C++ -*-===//

#ifndef NORM_RUNTIME_VALUETYPE_H
#define NORM_RUNTIME_VALUETYPE_H

#include "norm/Runtime/Plan.h"

namespace normc::runtime {

using Shape = std::vector<int64_t>;

/// The type of one argument or result.
struct ValueType {
  ElementType element = ElementType::F32;
  Shape shape;
  bool isScalar = false;
  /// In elements, one for each axis. None means dense and row-major.
  Shape strides = {};
  /// The elements between the tensor's address and its first element.
  int64_t offset = 0;
};

/// What a caller chooses of a tensor's layout. What is left out follows the
/// signature, and is as dense as that allows.
struct LayoutChoice {
  Shape strides = {};
  std::optional<int64_t> offset = std::nullopt;
};

/// `type` as MLIR spells it: `f32`, `tensor<?x768xf16>`. A layout follows as in
/// a memref: `tensor<4x6xf16, strided<[8, 1], offset: 2>>`.
std::string toString(const ValueType &type);

/// The dense size of `type`, unless a size is negative or the product
/// overflows.
std::optional<uint64_t> getByteSize(const ValueType &type);

/// The bytes from a tensor's address to the end of its last element, unless a
/// number in `type` is negative or the sum overflows. 0 if it is empty.
std::optional<uint64_t> getStorageBytes(const ValueType &type);

/// The strides of `type`, even if it is dense.
Shape getStrides(const ValueType &type);

/// Argument `index` of the verified `plan`, as its signature gives it.
ValueType getDeclaredType(const Plan &plan, size_t index);

/// The same, for any argument or result of `plan`.
ValueType getDeclaredType(const Plan &plan, const Parameter &parameter);

/// The type of a `parameter` of that `shape`, laid out as `choice` says.
ValueType chooseLayout(const Parameter &parameter, const Shape &shape,
                       const LayoutChoice &choice = {});

} // namespace normc::runtime

#endif // NORM_RUNTIME_VALUETYPE_H
