//===- Outliner.h - From a nest of loops to a kernel ------------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_OUTLINER_H
#define NORM_LIB_CONVERSION_NORMTOGPU_OUTLINER_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/IR/Chip.h"

namespace mlir::norm {

/// Fills the empty `kernel` from `root`: a generic, or a nest of loops around
/// some. Replaces `root` by a launch after `token`, and gives its token.
FailureOr<Value> outlineKernel(Operation *root, Value token,
                               gpu::GPUFuncOp kernel, SymbolTable &kernels,
                               const Chip &chip,
                               const NormDistributePassOptions &options);

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_OUTLINER_H
