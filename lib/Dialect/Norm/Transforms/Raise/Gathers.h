//===- Gathers.h - Gathers that are reshapes --------------------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_GATHERS_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_GATHERS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::norm {

/// The tensor that `op` gathers by constant indices, if it takes each element
/// once and in order. That is how PyTorch's `as_strided` arrives.
Value findReshapedSource(linalg::GenericOp op);

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_GATHERS_H
