//===- InputRules.h - What the named ops' verifiers share -------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_IR_INPUTRULES_H
#define NORM_LIB_DIALECT_NORM_IR_INPUTRULES_H

#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

using Axes = SmallVector<int64_t>;

/// Relates the tensors and attributes of a named op to its input. An absent
/// operand or result passes. Dynamic sizes are left for run time.
class InputRules {
public:
  InputRules(Operation *op, TypedValue<RankedTensorType> input)
      : op(op), input(input), shape(input.getType().getShape()) {}

  Axes getAxesExcept(ArrayRef<int64_t> axes) const;
  Axes getAllAxes() const { return getAxesExcept({}); }
  SmallVector<int64_t> getSizes(ArrayRef<int64_t> axes) const;

  LogicalResult verifyRank() const;
  LogicalResult verifyAxes(ArrayRef<int64_t> axes) const;
  LogicalResult verifyChannelAxis(int64_t axis) const;
  LogicalResult verifyGroups(int64_t channelAxis, int64_t groups) const;

  /// `operand` must have the input's shape along `axes`.
  LogicalResult verifyOperand(StringRef name, Value operand,
                              ArrayRef<int64_t> axes,
                              bool broadcasts = false) const;
  LogicalResult verifyResult(StringRef name, Value result,
                             ArrayRef<int64_t> want) const;

  /// The first result must have the input's shape.
  LogicalResult verifyInputAndResult() const;

  /// The other results must be none, or one for each of `names`.
  LogicalResult verifyStatistics(ArrayRef<StringRef> names,
                                 ArrayRef<int64_t> want) const;

  /// Checks the statistics of slices along `axes`, given as operands.
  LogicalResult verifySupplied(Value mean, Value rstd, Value variance,
                               FloatAttr epsilon, ArrayRef<int64_t> axes) const;

  /// The dynamic sizes of the first result come from all of the input's axes,
  /// and those of any others from `otherAxes`.
  LogicalResult reifyShapes(OpBuilder &builder,
                            ReifiedRankedShapedTypeDims &shapes,
                            ArrayRef<int64_t> otherAxes = {}) const;

  /// The shape of `result`, whose dynamic sizes come from `axes`.
  SmallVector<OpFoldResult> reifyShape(OpBuilder &builder, Value result,
                                       ArrayRef<int64_t> axes) const;

private:
  Operation *op;
  Value input;
  ArrayRef<int64_t> shape;
};

LogicalResult verifyEpsilon(Operation *op, FloatAttr epsilon);

/// `coefficient`, if there is one, must be finite in f32.
LogicalResult verifyFinite(Operation *op, StringRef name,
                           FloatAttr coefficient);

/// Drops an optional operand that is the constant `neutral`.
bool dropIfNeutral(MutableOperandRange operand, double neutral);

template <typename OpT>
bool dropNeutralScaleAndShift(OpT op) {
  bool changed = dropIfNeutral(op.getScaleMutable(), 1);
  changed |= dropIfNeutral(op.getShiftMutable(), 0);
  return changed;
}

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_IR_INPUTRULES_H
