//===- ScalingOps.cpp - Verifiers, folders and shapes of the scaling ops --===//

#include "InputRules.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::norm;

/// Checks that `tensor` holds integers, if `op` has an option that needs them.
static LogicalResult verifyIntegers(Operation *op, StringRef option,
                                    bool isPresent, Value tensor) {
  Type type = getElementTypeOrSelf(tensor);
  if (!isPresent || type.isInteger())
    return success();
  return op->emitOpError() << "supports " << option
                           << " for integers only, but got " << type;
}

//===----------------------------------------------------------------------===//
// NormalizeOp and LayerNormApplyOp
//===----------------------------------------------------------------------===//

LogicalResult NormalizeOp::verify() {
  InputRules rules(*this, getInput());
  return failure(
      failed(verifyEpsilon(*this, getEpsilonAttr())) ||
      failed(verifyIntegers(*this, "ties_away", getTiesAway(), getResult())) ||
      failed(rules.verifyInputAndResult()) ||
      failed(rules.verifyOperand("base", getBase(), rules.getAllAxes(),
                                 /*broadcasts=*/true)) ||
      failed(rules.verifyOperand("scale", getScale(), rules.getAllAxes(),
                                 /*broadcasts=*/true)));
}

OpFoldResult NormalizeOp::fold(FoldAdaptor) {
  bool changed = dropIfNeutral(getGlobalScaleMutable(), 1);
  changed |= dropIfNeutral(getShiftMutable(), 0);
  return changed ? getResult() : OpFoldResult();
}

LogicalResult LayerNormApplyOp::verify() {
  InputRules rules(*this, getInput());
  return failure(
      failed(rules.verifyAxes(getAxes())) ||
      failed(rules.verifyInputAndResult()) ||
      failed(rules.verifyOperand("scale", getScale(), getAxes())) ||
      failed(rules.verifyOperand("shift", getShift(), getAxes())) ||
      failed(rules.verifySupplied(getMean(), getRstd(), getVariance(),
                                  getEpsilonAttr(), getAxes())));
}

OpFoldResult LayerNormApplyOp::fold(FoldAdaptor) {
  return dropNeutralScaleAndShift(*this) ? getResult() : OpFoldResult();
}

//===----------------------------------------------------------------------===//
// QuantizeOp, DequantizeOp and DynamicQuantizeOp
//===----------------------------------------------------------------------===//

LogicalResult QuantizeOp::verify() {
  return failure(
      failed(verifyIntegers(*this, "a zero point", getZeroPoint() != nullptr,
                            getResult())) ||
      failed(verifyIntegers(*this, "ties_away", getTiesAway(), getResult())) ||
      failed(InputRules(*this, getInput()).verifyInputAndResult()));
}

LogicalResult DequantizeOp::verify() {
  return failure(
      failed(verifyIntegers(*this, "a zero point", getZeroPoint() != nullptr,
                            getInput())) ||
      failed(InputRules(*this, getInput()).verifyInputAndResult()));
}

LogicalResult DynamicQuantizeOp::verify() {
  InputRules rules(*this, getInput());
  return failure(failed(rules.verifyAxes(getAxes())) ||
                 failed(rules.verifyInputAndResult()) ||
                 failed(rules.verifyResult(
                     "scales", getScales(),
                     rules.getSizes(rules.getAxesExcept(getAxes())))));
}

LogicalResult
DynamicQuantizeOp::reifyResultShapes(OpBuilder &builder,
                                     ReifiedRankedShapedTypeDims &shapes) {
  InputRules rules(*this, getInput());
  return rules.reifyShapes(builder, shapes, rules.getAxesExcept(getAxes()));
}
