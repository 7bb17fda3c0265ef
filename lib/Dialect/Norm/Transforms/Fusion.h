//===- Fusion.h - What the parts of norm-fuse share -------------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_FUSION_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_FUSION_H

#include "mlir/IR/PatternMatch.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

inline bool hasWindow(GenericOp op) { return !op.getOps<WindowOp>().empty(); }

/// An op with a window counts too, and can fuse with no other that does.
inline bool reduces(GenericOp op) {
  return !op.getOps<ReduceOp>().empty() || hasWindow(op);
}

inline bool isRewritable(GenericOp op) {
  return op && !op.getScheduleAttr() && op.hasPureTensorSemantics();
}

/// The ops between `producer` and `consumer` that depend on `producer`, in
/// order. Fails if they cannot all move below `consumer`.
FailureOr<SetVector<Operation *>> findOpsInTheWay(Operation *producer,
                                                  Operation *consumer);

void moveBelow(RewriterBase &rewriter, ArrayRef<Operation *> ops,
               Operation *anchor);

/// Whether `op` only adds or drops axes of size 1. A join sees through it.
bool isUnitReshape(Operation *op);
Value stripUnitReshapes(Value tensor);

/// The ops that use `tensor`, directly or through such reshapes.
SmallVector<Operation *> findReaders(Value tensor);

/// Patterns that remove the other reshapes, and the casts, between generics.
void populateReshapeRemovalPatterns(RewritePatternSet &patterns);

/// Patterns that move slices from the results of a generic to its inputs.
void populateSliceRemovalPatterns(RewritePatternSet &patterns);

/// Does to one op what norm-collapse-dims does, and gives the op that is left.
GenericOp collapseDims(RewriterBase &rewriter, GenericOp op,
                       bool batchInvariant);

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_FUSION_H
