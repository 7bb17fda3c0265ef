//===- GeneralizeLinalg.h - The linalg ops that fuse ------------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_GENERALIZELINALG_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_GENERALIZELINALG_H

#include "mlir/IR/Builders.h"

namespace mlir::norm {

/// Why `op` is not a linalg op that a generic can express. Empty if it is.
StringRef findObstacleToGeneralizing(Operation *op);

/// Whether `op`, which is on tensors of scalars, is a linalg op that a generic
/// can express.
inline bool canGeneralizeLinalg(Operation *op) {
  return findObstacleToGeneralizing(op).empty();
}

/// Gives a tensor for each result, which may know more or fewer of its sizes.
/// A softmax becomes `norm.softmax`, which is still to be generalized.
SmallVector<Value> generalizeLinalg(OpBuilder &builder, Operation *op);

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_GENERALIZELINALG_H
