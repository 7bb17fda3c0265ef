//===- Passes.h - Passes that leave the norm dialect ------------*- C++ -*-===//

#ifndef NORM_CONVERSION_PASSES_H
#define NORM_CONVERSION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::norm {

/// The property of a `#gpu.object` that holds its optimized LLVM IR.
constexpr llvm::StringLiteral kBitcodeProperty = "bitcode";

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "norm/Conversion/Passes.h.inc"

/// Lets each op decompose itself into linalg.
void registerAggregatedOpInterfaceExternalModels(DialectRegistry &registry);

} // namespace mlir::norm

#endif // NORM_CONVERSION_PASSES_H
