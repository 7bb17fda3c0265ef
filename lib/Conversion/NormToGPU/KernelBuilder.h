//===- KernelBuilder.h - Arithmetic within a kernel -------------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_KERNELBUILDER_H
#define NORM_LIB_CONVERSION_NORMTOGPU_KERNELBUILDER_H

#include "mlir/IR/Builders.h"
#include "norm/Dialect/Norm/Transforms/Storage.h"

namespace mlir::norm {

/// A block's piece of an operand, in a flat buffer. Of a scalar operand, just
/// its value.
struct View {
  Value base;
  Value offset = {};
  SmallVector<Value> strides = {};
  Storage storage = {};
};

/// Folds as it builds, and broadcasts a scalar that meets a vector. A null mask
/// is true.
class KernelBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  /// The elements of a vector, or 1.
  static int64_t getWidth(Value value);

  /// The vector of `width` elements of `type`, or that type itself.
  static Type getWideType(Type type, int64_t width);

  Value index(int64_t value);
  /// A scalar of `type`, or of its elements: a float or an integer.
  Value constant(double value, Type type);
  Value getThreadId();

  /// Any op on two values of one type.
  template <typename OpT>
  Value apply(Value lhs, Value rhs) {
    match(lhs, rhs);
    return createOrFold<OpT>(lhs, rhs);
  }

  /// On indices, which are never negative, or on floats. The first two also
  /// take integers, and wrap around.
  Value add(Value lhs, Value rhs);
  Value mul(Value lhs, Value rhs);
  Value sub(Value lhs, Value rhs);
  Value max(Value lhs, Value rhs);
  Value add(Value lhs, int64_t rhs) { return add(lhs, index(rhs)); }
  Value mul(Value lhs, int64_t rhs) { return mul(lhs, index(rhs)); }

  /// On floats. In f32, the first two are the hardware's approximations: a
  /// quotient is good to 2 ulps.
  Value divide(Value lhs, Value rhs);
  Value exp(Value value);
  Value isNaN(Value value);

  /// On indices.
  Value div(Value lhs, Value rhs);
  Value rem(Value lhs, Value rhs);
  Value div(Value lhs, int64_t rhs) { return div(lhs, index(rhs)); }
  Value rem(Value lhs, int64_t rhs) { return rem(lhs, index(rhs)); }
  Value min(Value lhs, Value rhs);
  Value min(Value lhs, int64_t rhs) { return min(lhs, index(rhs)); }
  Value isLess(Value lhs, Value rhs);

  /// On numbers of any type.
  Value isEqual(Value lhs, Value rhs);
  Value isZero(Value value);
  Value both(Value lhs, Value rhs);
  Value select(Value mask, Value ifTrue, Value ifFalse);

  /// A width of 1 means a scalar.
  Value broadcast(Value value, int64_t width);
  Value getElement(Value value, int64_t element);
  Value buildVector(ValueRange elements);
  /// The vector of `count` elements whose `i`th is `value[pick(i)]`.
  Value shuffle(Value value, int64_t count,
                function_ref<int64_t(int64_t)> pick);

  /// Accesses `width` elements of a flat buffer, at a multiple of `width`.
  Value load(Value buffer, Value offset, int64_t width,
             bool isStreaming = false);
  void store(Value value, Value buffer, Value offset);

  using Body = function_ref<SmallVector<Value>()>;
  /// Runs `body` where `mask` holds. Elsewhere it runs `otherwise`, or its
  /// results are zeros.
  SmallVector<Value> when(Value mask, Body body, Body otherwise = {});

private:
  /// Gives both values the wider of their widths.
  void match(Value &lhs, Value &rhs);
};

/// Adds a flat buffer in workgroup memory to the kernel around `builder`.
Value addWorkgroupBuffer(KernelBuilder &builder, Type elementType,
                         int64_t size);

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_KERNELBUILDER_H
