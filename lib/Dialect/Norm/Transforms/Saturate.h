//===- Saturate.h - Conversions that clamp to a type's range ----*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_SATURATE_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_SATURATE_H

#include "mlir/IR/Builders.h"

namespace mlir::norm {

/// How a value halfway between two integers is rounded.
enum class Ties : uint8_t { ToEven, AwayFromZero };

/// The largest finite value of an integer or floating-point type.
double getLargestValue(Type type);

/// A constant of an integer or floating-point type.
Value createConstant(ImplicitLocOpBuilder &builder, Type type, double value);

/// Rounds a float to a whole number of its own type.
Value createRound(ImplicitLocOpBuilder &builder, Value value, Ties ties);

/// Converts an f32 or f64 to fp8 or to an integer, or an i32 to an integer, in
/// `arith` and `math` ops. `type` is signed unless it says otherwise, and the
/// result is signless. NaN gives the integer 0.
Value createSaturatingCast(ImplicitLocOpBuilder &builder, Value value,
                           Type type, Ties ties = Ties::ToEven);

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_SATURATE_H
