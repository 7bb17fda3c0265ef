//===- Storage.h - How an operand lies in memory ----------------*- C++ -*-===//

#ifndef NORM_DIALECT_NORM_TRANSFORMS_STORAGE_H
#define NORM_DIALECT_NORM_TRANSFORMS_STORAGE_H

#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

/// What is known at compile time of the strides of a tensor, as a whole and
/// before it is tiled. The default is a dense tensor.
struct Storage {
  /// How many of the last axes are laid out as a dense tensor would be. It is 0
  /// if the last stride is not known to be 1.
  unsigned denseRank = GenericOp::kMaxDims;
  /// A power of two that divides the offset and the strides of all the other
  /// axes, in elements. No vector needs more than the default.
  int64_t alignment = Chip::kVectorBytes;
};

/// The storage that an operand of a generic on tensors will have. `isAligned`
/// is the `aligned` of the schedule's guard.
Storage getStorage(OpOperand &operand, bool isAligned);

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_TRANSFORMS_STORAGE_H
