//===- InputRules.cpp - What the named ops' verifiers share ---------------===//

#include "InputRules.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

#include <cmath>

using namespace mlir;
using namespace mlir::norm;

Axes InputRules::getAxesExcept(ArrayRef<int64_t> axes) const {
  return llvm::filter_to_vector<6>(
      llvm::seq(static_cast<int64_t>(shape.size())),
      [&](int64_t axis) { return !llvm::is_contained(axes, axis); });
}

SmallVector<int64_t> InputRules::getSizes(ArrayRef<int64_t> axes) const {
  return llvm::map_to_vector(axes, [&](int64_t axis) { return shape[axis]; });
}

LogicalResult InputRules::verifyRank() const {
  // Lowering adds dims: one for groups, and one for partial results.
  constexpr size_t kMaxRank = GenericOp::kMaxDims - 2;
  if (shape.size() <= kMaxRank)
    return success();
  return op->emitOpError() << "expected the input to have rank at most "
                           << kMaxRank << ", but got " << shape.size();
}

LogicalResult InputRules::verifyAxes(ArrayRef<int64_t> axes) const {
  if (axes.empty())
    return op->emitOpError("expected at least one axis");
  for (auto [position, axis] : llvm::enumerate(axes)) {
    if (axis < 0 || axis >= static_cast<int64_t>(shape.size()))
      return op->emitOpError()
             << "axis " << axis << " is out of range for an input of rank "
             << shape.size();
    if (position > 0 && axis <= axes[position - 1])
      return op->emitOpError() << "expected strictly increasing axes, but "
                               << axis << " follows " << axes[position - 1];
  }
  return success();
}

LogicalResult InputRules::verifyChannelAxis(int64_t axis) const {
  if (axis >= 1 && axis < static_cast<int64_t>(shape.size()))
    return success();
  return op->emitOpError() << "channel_axis " << axis
                           << " is out of range for an input of rank "
                           << shape.size() << " with the batch on axis 0";
}

LogicalResult InputRules::verifyGroups(int64_t channelAxis,
                                       int64_t groups) const {
  if (failed(verifyChannelAxis(channelAxis)))
    return failure();
  if (groups < 1)
    return op->emitOpError()
           << "expected a positive number of groups, but got " << groups;
  int64_t channels = shape[channelAxis];
  if (ShapedType::isStatic(channels) && channels % groups != 0)
    return op->emitOpError() << "expected groups (" << groups
                             << ") to divide the channels (" << channels << ")";
  return success();
}

LogicalResult InputRules::verifyOperand(StringRef name, Value operand,
                                        ArrayRef<int64_t> axes,
                                        bool broadcasts) const {
  if (!operand)
    return success();
  ArrayRef<int64_t> got = cast<ShapedType>(operand.getType()).getShape();
  if (got.size() != axes.size())
    return op->emitOpError() << "expected " << name << " to have rank "
                             << axes.size() << ", but got " << got.size();
  for (auto [dim, axis] : llvm::enumerate(axes))
    if (ShapedType::isStatic(shape[axis]) && ShapedType::isStatic(got[dim]) &&
        shape[axis] != got[dim] && (!broadcasts || got[dim] != 1))
      return op->emitOpError()
             << "expected " << name << " dimension " << dim << " to "
             << (broadcasts ? "be 1 or " : "") << "match input axis " << axis
             << " (" << shape[axis] << "), but got " << got[dim];
  return success();
}

LogicalResult InputRules::verifyResult(StringRef name, Value result,
                                       ArrayRef<int64_t> want) const {
  if (!result)
    return success();
  auto type = cast<RankedTensorType>(result.getType());
  if (type.getShape() == want)
    return success();
  return op->emitOpError() << "expected " << name << " to have type "
                           << type.clone(want) << ", but got " << type;
}

LogicalResult InputRules::verifyInputAndResult() const {
  return failure(failed(verifyRank()) ||
                 failed(verifyResult("the result", op->getResult(0), shape)));
}

LogicalResult InputRules::verifyStatistics(ArrayRef<StringRef> names,
                                           ArrayRef<int64_t> want) const {
  ValueRange statistics = op->getResults().drop_front();
  if (!statistics.empty() && statistics.size() != names.size())
    return op->emitOpError()
           << "expected 1 result, or " << 1 + names.size() << " with "
           << llvm::join(names, " and ") << ", but got " << op->getNumResults();
  for (auto [name, statistic] : llvm::zip(names, statistics))
    if (failed(verifyResult(name, statistic, want)))
      return failure();
  return success();
}

LogicalResult InputRules::verifySupplied(Value mean, Value rstd, Value variance,
                                         FloatAttr epsilon,
                                         ArrayRef<int64_t> axes) const {
  if (rstd ? variance || epsilon : !variance || !epsilon)
    return op->emitOpError("expected either rstd, or variance and epsilon");
  Axes others = getAxesExcept(axes);
  return failure(failed(verifyEpsilon(op, epsilon)) ||
                 failed(verifyOperand("mean", mean, others)) ||
                 failed(verifyOperand("rstd", rstd, others)) ||
                 failed(verifyOperand("variance", variance, others)));
}

SmallVector<OpFoldResult> InputRules::reifyShape(OpBuilder &builder,
                                                 Value result,
                                                 ArrayRef<int64_t> axes) const {
  SmallVector<OpFoldResult> sizes;
  for (auto [size, axis] :
       llvm::zip_equal(cast<ShapedType>(result.getType()).getShape(), axes))
    sizes.push_back(
        ShapedType::isStatic(size)
            ? builder.getIndexAttr(size)
            : tensor::getMixedSize(builder, op->getLoc(), input, axis));
  return sizes;
}

LogicalResult InputRules::reifyShapes(OpBuilder &builder,
                                      ReifiedRankedShapedTypeDims &shapes,
                                      ArrayRef<int64_t> otherAxes) const {
  shapes.push_back(reifyShape(builder, op->getResult(0), getAllAxes()));
  for (Value result : op->getResults().drop_front())
    shapes.push_back(reifyShape(builder, result, otherAxes));
  return success();
}

LogicalResult mlir::norm::verifyEpsilon(Operation *op, FloatAttr epsilon) {
  double value = epsilon ? epsilon.getValueAsDouble() : 0;
  if (value < 0 || std::isnan(value))
    return op->emitOpError()
           << "expected a non-negative epsilon, but got " << value;
  if (value != 0 && (value < std::numeric_limits<float>::min() ||
                     value > std::numeric_limits<float>::max()))
    return op->emitOpError()
           << "expected an epsilon in the range of f32, but got " << value;
  return success();
}

LogicalResult mlir::norm::verifyFinite(Operation *op, StringRef name,
                                       FloatAttr coefficient) {
  double value = coefficient ? coefficient.getValueAsDouble() : 0;
  if (std::abs(value) <= std::numeric_limits<float>::max())
    return success();
  return op->emitOpError() << "expected " << name
                           << " to be finite in f32, but got " << value;
}

bool mlir::norm::dropIfNeutral(MutableOperandRange operand, double neutral) {
  APFloat value(0.0);
  if (operand.empty() ||
      !matchPattern(operand[0].get(), m_ConstantFloat(&value)) ||
      !value.isExactlyValue(neutral))
    return false;
  operand.clear();
  return true;
}
