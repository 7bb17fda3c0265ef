//===- Windows.h - A window as a loop of shifted reads ----------*- C++ -*-===//

#ifndef NORM_DIALECT_NORM_TRANSFORMS_WINDOWS_H
#define NORM_DIALECT_NORM_TRANSFORMS_WINDOWS_H

#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

/// Gives the element of an input of the generic, by its number, at indices in
/// the order of its axes.
using InputReader = function_ref<Value(unsigned, ValueRange)>;

/// Computes one element of `window` from the inputs alone. `indices` and
/// `sizes` have one value for each dim. Nothing is read where `isActive`, if
/// there is one, is false.
Value createWindowSum(ImplicitLocOpBuilder &builder, WindowOp window,
                      ArrayRef<Value> indices, ArrayRef<Value> sizes,
                      Value isActive, InputReader read);

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_TRANSFORMS_WINDOWS_H
