//===- BackwardOps.cpp - Verifiers, folders and shapes of the gradients ---===//

#include "InputRules.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::norm;

/// Checks the gradients of an op whose parameters lie along `axes`.
template <typename OpT>
static LogicalResult verifyGradients(OpT op, ArrayRef<int64_t> axes) {
  if (op.getParameterGradients().size() > 2)
    return op.emitOpError() << "expected at most 3 results, the gradients of "
                               "the input, scale and shift, but got "
                            << op.getNumResults();
  InputRules rules(op, op.getInput());
  SmallVector<int64_t> sizes = rules.getSizes(axes);
  return failure(failed(rules.verifyInputAndResult()) ||
                 failed(rules.verifyOperand("gradient", op.getGradient(),
                                            rules.getAllAxes())) ||
                 failed(rules.verifyResult("the scale's gradient",
                                           op.getScaleGradient(), sizes)) ||
                 failed(rules.verifyResult("the shift's gradient",
                                           op.getShiftGradient(), sizes)));
}

//===----------------------------------------------------------------------===//
// LayerNormBackwardOp and RMSNormBackwardOp
//===----------------------------------------------------------------------===//

LogicalResult LayerNormBackwardOp::verify() {
  InputRules rules(*this, getInput());
  return failure(
      failed(rules.verifyAxes(getAxes())) ||
      failed(verifyGradients(*this, getAxes())) ||
      failed(rules.verifyOperand("scale", getScale(), getAxes())) ||
      failed(rules.verifySupplied(getMean(), getRstd(), getVariance(),
                                  getEpsilonAttr(), getAxes())));
}

LogicalResult LayerNormBackwardOp::fold(FoldAdaptor,
                                        SmallVectorImpl<OpFoldResult> &) {
  return success(dropIfNeutral(getScaleMutable(), 1));
}

LogicalResult
LayerNormBackwardOp::reifyResultShapes(OpBuilder &builder,
                                       ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getInput()).reifyShapes(builder, shapes, getAxes());
}

LogicalResult RMSNormBackwardOp::verify() {
  InputRules rules(*this, getInput());
  return failure(failed(rules.verifyAxes(getAxes())) ||
                 failed(verifyGradients(*this, getAxes())) ||
                 failed(rules.verifyOperand("scale", getScale(), getAxes())) ||
                 failed(rules.verifyOperand("rstd", getRstd(),
                                            rules.getAxesExcept(getAxes()))));
}

LogicalResult RMSNormBackwardOp::fold(FoldAdaptor,
                                      SmallVectorImpl<OpFoldResult> &) {
  return success(dropIfNeutral(getScaleMutable(), 1));
}

LogicalResult
RMSNormBackwardOp::reifyResultShapes(OpBuilder &builder,
                                     ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getInput()).reifyShapes(builder, shapes, getAxes());
}

//===----------------------------------------------------------------------===//
// GroupNormBackwardOp and InstanceNormBackwardOp
//===----------------------------------------------------------------------===//

template <typename OpT>
static LogicalResult verifyChannelGradients(OpT op, int64_t groups,
                                            bool broadcasts) {
  RankedTensorType want = op.getInput().getType().clone(
      {op.getInput().getType().getDimSize(0), groups});
  for (auto [name, type] : {std::pair("mean", op.getMean().getType()),
                            std::pair("rstd", op.getRstd().getType())})
    if (failed(verifyCompatibleShape(type.getShape(), want.getShape())))
      return op.emitOpError()
             << "expected " << name << " to have type "
             << want.clone(type.getElementType()) << ", but got " << type;

  InputRules rules(op, op.getInput());
  int64_t axis = op.getChannelAxisAttr().getInt();
  return failure(
      failed(verifyGradients(op, axis)) ||
      failed(rules.verifyOperand("scale", op.getScale(), axis, broadcasts)) ||
      failed(rules.verifyOperand("shift", op.getShift(), axis, broadcasts)));
}

LogicalResult GroupNormBackwardOp::verify() {
  int64_t groups = getGroupsAttr().getInt();
  if (failed(InputRules(*this, getInput())
                 .verifyGroups(getChannelAxisAttr().getInt(), groups)))
    return failure();
  return verifyChannelGradients(*this, groups, /*broadcasts=*/false);
}

LogicalResult GroupNormBackwardOp::fold(FoldAdaptor,
                                        SmallVectorImpl<OpFoldResult> &) {
  return success(dropNeutralScaleAndShift(*this));
}

LogicalResult
GroupNormBackwardOp::reifyResultShapes(OpBuilder &builder,
                                       ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getInput())
      .reifyShapes(builder, shapes, getChannelAxisAttr().getInt());
}

LogicalResult InstanceNormBackwardOp::verify() {
  int64_t axis = getChannelAxisAttr().getInt();
  if (failed(InputRules(*this, getInput()).verifyChannelAxis(axis)))
    return failure();
  return verifyChannelGradients(*this, getInput().getType().getDimSize(axis),
                                /*broadcasts=*/true);
}

LogicalResult InstanceNormBackwardOp::fold(FoldAdaptor,
                                           SmallVectorImpl<OpFoldResult> &) {
  return success(dropNeutralScaleAndShift(*this));
}

LogicalResult
InstanceNormBackwardOp::reifyResultShapes(OpBuilder &builder,
                                          ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getInput())
      .reifyShapes(builder, shapes, getChannelAxisAttr().getInt());
}

//===----------------------------------------------------------------------===//
// SoftmaxBackwardOp and LogSoftmaxBackwardOp
//===----------------------------------------------------------------------===//

template <typename OpT>
static LogicalResult verifySoftmaxGradient(OpT op) {
  InputRules rules(op, op.getOutput());
  return failure(failed(rules.verifyAxes(op.getAxes())) ||
                 failed(verifyFinite(op, "beta", op.getBetaAttr())) ||
                 failed(rules.verifyInputAndResult()) ||
                 failed(rules.verifyOperand("gradient", op.getGradient(),
                                            rules.getAllAxes())));
}

LogicalResult SoftmaxBackwardOp::verify() {
  return verifySoftmaxGradient(*this);
}

LogicalResult
SoftmaxBackwardOp::reifyResultShapes(OpBuilder &builder,
                                     ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getOutput()).reifyShapes(builder, shapes);
}

LogicalResult LogSoftmaxBackwardOp::verify() {
  return verifySoftmaxGradient(*this);
}

LogicalResult
LogSoftmaxBackwardOp::reifyResultShapes(OpBuilder &builder,
                                        ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getOutput()).reifyShapes(builder, shapes);
}
