//===- Check.h - Compare results with the reference lowering ----*- C++ -*-===//

#ifndef NORM_REFERENCE_CHECK_H
#define NORM_REFERENCE_CHECK_H

#include "mlir/IR/BuiltinOps.h"
#include "norm/Pipelines/Tuning.h"
#include "norm/Reference/HostValue.h"

namespace mlir::norm {

/// Runs function `name` of `module` on the CPU, through linalg, and compares
/// what it returns with `results`. Each result that matches gets a line in
/// `report`, and each that does not gets an error. `module` is left as it was.
LogicalResult checkAgainstReference(ModuleOp module, StringRef name,
                                    ArrayRef<HostValue> arguments,
                                    ArrayRef<HostValue> results,
                                    raw_ostream &report,
                                    Raising raising = Raising::On);

} // namespace mlir::norm

#endif // NORM_REFERENCE_CHECK_H
