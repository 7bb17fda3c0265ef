//===- NormToLinalg.h - The portable lowering -------------------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOLINALG_NORMTOLINALG_H
#define NORM_LIB_CONVERSION_NORMTOLINALG_NORMTOLINALG_H

#include "mlir/IR/PatternMatch.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

/// Replaces `op` by linalg ops.
LogicalResult lowerToLinalg(RewriterBase &rewriter, GenericOp op,
                            bool accumulateInF64 = false);

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOLINALG_NORMTOLINALG_H
