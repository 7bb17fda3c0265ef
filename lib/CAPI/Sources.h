//===- Sources.h - Parse input that may be damaged --------------*- C++ -*-===//

#ifndef NORM_LIB_CAPI_SOURCES_H
#define NORM_LIB_CAPI_SOURCES_H

#include "mlir/IR/BuiltinOps.h"
#include "norm-c/Norm.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace normc::capi {

struct Source {
  llvm::MemoryBufferRef original;
  /// Of bytecode: what reading and writing it again gave, or else why not.
  std::string rewritten = {};
  std::string problem = {};
};

/// MLIR's reader overruns its heap, or takes gigabytes, on some damaged
/// bytecode. So a copy of the process reads it, and writes it out afresh.
NormError *screenBytecode(Source &source);

/// Parses what was screened. Failures are reported as diagnostics.
mlir::OwningOpRef<mlir::ModuleOp> parseScreened(const Source &source,
                                                mlir::MLIRContext &context);

} // namespace normc::capi

#endif // NORM_LIB_CAPI_SOURCES_H
