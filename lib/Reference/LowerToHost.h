//===- LowerToHost.h - From norm ops to LLVM for the CPU --------*- C++ -*-===//

#ifndef NORM_LIB_REFERENCE_LOWERTOHOST_H
#define NORM_LIB_REFERENCE_LOWERTOHOST_H

#include "mlir/IR/BuiltinOps.h"
#include "norm/Pipelines/Tuning.h"

namespace mlir::norm {

/// The C interface of the lowered function. It takes a pointer to the results'
/// memref descriptors, then each scalar and a pointer to each tensor's
/// descriptor. Arguments are not written, and results are dense.
constexpr StringLiteral kReferenceEntry = "_mlir_ciface_norm.reference";

/// What the lowered code calls for fp8. Each takes an `APFloat::Semantics`, and
/// goes between a double and the bits in an i32.
constexpr llvm::StringLiteral kExtendFloat8 = "norm_extend_float8";
constexpr llvm::StringLiteral kTruncateToFloat8 = "norm_truncate_to_float8";

/// Lowers function `name` of a copy of `module` to the LLVM dialect. It
/// allocates with `_mlir_memref_to_llvm_alloc`, and frees nothing. Every
/// floating-point reduction comes out too large by the fraction `bias`.
OwningOpRef<ModuleOp> lowerToHost(ModuleOp module, StringRef name,
                                  Raising raising, double bias);

} // namespace mlir::norm

#endif // NORM_LIB_REFERENCE_LOWERTOHOST_H
