//===- NamedOps.cpp - Verifiers, folders and shapes of the normalizations -===//

#include "InputRules.h"

using namespace mlir;
using namespace mlir::norm;

//===----------------------------------------------------------------------===//
// GroupNormOp and InstanceNormOp
//===----------------------------------------------------------------------===//

template <typename OpT>
static LogicalResult verifyChannelNorm(OpT op, int64_t groups,
                                       bool broadcasts) {
  InputRules rules(op, op.getInput());
  int64_t axis = op.getChannelAxisAttr().getInt();
  return failure(
      failed(verifyEpsilon(op, op.getEpsilonAttr())) ||
      failed(rules.verifyInputAndResult()) ||
      failed(rules.verifyOperand("scale", op.getScale(), axis, broadcasts)) ||
      failed(rules.verifyOperand("shift", op.getShift(), axis, broadcasts)) ||
      failed(rules.verifyStatistics(
          {"mean", "rstd"}, {op.getInput().getType().getDimSize(0), groups})));
}

LogicalResult GroupNormOp::verify() {
  int64_t groups = getGroupsAttr().getInt();
  if (failed(InputRules(*this, getInput())
                 .verifyGroups(getChannelAxisAttr().getInt(), groups)))
    return failure();
  return verifyChannelNorm(*this, groups, /*broadcasts=*/false);
}

LogicalResult GroupNormOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return success(dropNeutralScaleAndShift(*this));
}

LogicalResult
GroupNormOp::reifyResultShapes(OpBuilder &builder,
                               ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getInput())
      .reifyShapes(builder, shapes, {0, getChannelAxisAttr().getInt()});
}

LogicalResult InstanceNormOp::verify() {
  int64_t axis = getChannelAxisAttr().getInt();
  if (failed(InputRules(*this, getInput()).verifyChannelAxis(axis)))
    return failure();
  return verifyChannelNorm(*this, getInput().getType().getDimSize(axis),
                           /*broadcasts=*/true);
}

LogicalResult InstanceNormOp::fold(FoldAdaptor,
                                   SmallVectorImpl<OpFoldResult> &) {
  return success(dropNeutralScaleAndShift(*this));
}

LogicalResult
InstanceNormOp::reifyResultShapes(OpBuilder &builder,
                                  ReifiedRankedShapedTypeDims &shapes) {
  return InputRules(*this, getInput())
      .reifyShapes(builder, shapes, {0, getChannelAxisAttr().getInt()});
}

//===----------------------------------------------------------------------===//
// LayerNormOp and RMSNormOp
//===----------------------------------------------------------------------===//

template <typename OpT>
static LogicalResult verifySliceNorm(OpT op,
                                     SmallVector<StringRef> statistics) {
  statistics.push_back(op.getSaveVariance() ? "variance" : "rstd");
  InputRules rules(op, op.getInput());
  return failure(
      failed(rules.verifyAxes(op.getAxes())) ||
      failed(verifyEpsilon(op, op.getEpsilonAttr())) ||
      failed(rules.verifyInputAndResult()) ||
      failed(rules.verifyOperand("scale", op.getScale(), op.getAxes())) ||
      failed(rules.verifyOperand("shift", op.getShift(), op.getAxes())) ||
      failed(rules.verifyStatistics(
          statistics, rules.getSizes(rules.getAxesExcept(op.getAxes())))));
}

LogicalResult LayerNormOp::verify() { return verifySliceNorm(*this, {"mean"}); }

LogicalResult LayerNormOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return success(dropNeutralScaleAndShift(*this));
}

LogicalResult
LayerNormOp::reifyResultShapes(OpBuilder &builder,
                               ReifiedRankedShapedTypeDims &shapes) {
  InputRules rules(*this, getInput());
  return rules.reifyShapes(builder, shapes, rules.getAxesExcept(getAxes()));
}

LogicalResult RMSNormOp::verify() { return verifySliceNorm(*this, {}); }

LogicalResult RMSNormOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return success(dropNeutralScaleAndShift(*this));
}

LogicalResult
RMSNormOp::reifyResultShapes(OpBuilder &builder,
                             ReifiedRankedShapedTypeDims &shapes) {
  InputRules rules(*this, getInput());
  return rules.reifyShapes(builder, shapes, rules.getAxesExcept(getAxes()));
}

//===----------------------------------------------------------------------===//
// L2NormOp and LRNOp
//===----------------------------------------------------------------------===//

LogicalResult L2NormOp::verify() {
  InputRules rules(*this, getInput());
  return failure(failed(rules.verifyAxes(getAxes())) ||
                 failed(verifyEpsilon(*this, getEpsilonAttr())) ||
                 failed(rules.verifyInputAndResult()));
}

LogicalResult LRNOp::verify() {
  constexpr int64_t kMaxReach = 127;
  if (getWindow().size() != 2 || llvm::any_of(getWindow(), [](int64_t reach) {
        return reach < 0 || reach > kMaxReach;
      }))
    return emitOpError() << "expected the window to be two numbers from 0 to "
                         << kMaxReach << ", but got [" << getWindow() << "]";
  InputRules rules(*this, getInput());
  return failure(failed(rules.verifyAxes(getAxisAttr().getInt())) ||
                 failed(verifyFinite(*this, "bias", getBiasAttr())) ||
                 failed(verifyFinite(*this, "alpha", getAlphaAttr())) ||
                 failed(verifyFinite(*this, "beta", getBetaAttr())) ||
                 failed(rules.verifyInputAndResult()));
}

//===----------------------------------------------------------------------===//
// SoftmaxOp and LogSoftmaxOp
//===----------------------------------------------------------------------===//

template <typename OpT>
static LogicalResult verifySoftmax(OpT op) {
  InputRules rules(op, op.getInput());
  return failure(failed(rules.verifyAxes(op.getAxes())) ||
                 failed(verifyFinite(op, "beta", op.getBetaAttr())) ||
                 failed(rules.verifyInputAndResult()));
}

LogicalResult SoftmaxOp::verify() { return verifySoftmax(*this); }

LogicalResult LogSoftmaxOp::verify() { return verifySoftmax(*this); }
