//===- ReductionOps.cpp - Verifiers and shapes of the reductions ----------===//

#include "InputRules.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::norm;

template <typename OpT>
static LogicalResult verifyReduction(OpT op, ArrayRef<int64_t> axes,
                                     bool keepDims) {
  InputRules rules(op, op.getInput());
  if (failed(rules.verifyRank()) || failed(rules.verifyAxes(axes)))
    return failure();
  SmallVector<int64_t> shape = rules.getSizes(rules.getAxesExcept(axes));
  if (keepDims)
    for (int64_t axis : axes)
      shape.insert(shape.begin() + axis, 1);
  return rules.verifyResult("the result", op.getResult(), shape);
}

template <typename OpT>
static LogicalResult reifyReduction(OpT op, ArrayRef<int64_t> axes,
                                    bool keepDims, OpBuilder &builder,
                                    ReifiedRankedShapedTypeDims &shapes) {
  InputRules rules(op, op.getInput());
  shapes.push_back(rules.reifyShape(builder, op.getResult(),
                                    keepDims ? rules.getAllAxes()
                                             : rules.getAxesExcept(axes)));
  return success();
}

template <typename OpT>
static LogicalResult verifyAccumulator(OpT op) {
  Type input = getElementTypeOrSelf(op.getInput());
  bool takesI32 = !std::is_same_v<OpT, MeanOp> && input.isInteger() &&
                  !input.isUnsignedInteger(32);
  std::optional<Type> type = op.getAccumulator();
  if (!type || type->isF32() || type->isF64() ||
      (takesI32 && type->isSignlessInteger(32)))
    return success();
  return op.emitOpError() << "supports the accumulators "
                          << (takesI32 ? "f32, f64 and i32" : "f32 and f64")
                          << " for an input of " << input << ", but got "
                          << *type;
}

//===----------------------------------------------------------------------===//
// SumOp and MeanOp
//===----------------------------------------------------------------------===//

LogicalResult SumOp::verify() {
  return failure(failed(verifyReduction(*this, getAxes(), getKeepDims())) ||
                 failed(verifyAccumulator(*this)));
}

LogicalResult SumOp::reifyResultShapes(OpBuilder &builder,
                                       ReifiedRankedShapedTypeDims &shapes) {
  return reifyReduction(*this, getAxes(), getKeepDims(), builder, shapes);
}

LogicalResult MeanOp::verify() {
  return failure(failed(verifyReduction(*this, getAxes(), getKeepDims())) ||
                 failed(verifyAccumulator(*this)));
}

LogicalResult MeanOp::reifyResultShapes(OpBuilder &builder,
                                        ReifiedRankedShapedTypeDims &shapes) {
  return reifyReduction(*this, getAxes(), getKeepDims(), builder, shapes);
}

//===----------------------------------------------------------------------===//
// ArgMaxOp
//===----------------------------------------------------------------------===//

LogicalResult ArgMaxOp::verify() {
  int64_t axis = getAxisAttr().getInt();
  if (failed(verifyReduction(*this, axis, getKeepDims())))
    return failure();
  int64_t size = getInput().getType().getDimSize(axis);
  int64_t most = llvm::maxIntN(getType().getElementTypeBitWidth());
  if (ShapedType::isStatic(size) && (size == 0 || size > most))
    return emitOpError() << "expected axis " << axis << " to have from 1 to "
                         << most << " elements, but got " << size;
  return success();
}

LogicalResult ArgMaxOp::reifyResultShapes(OpBuilder &builder,
                                          ReifiedRankedShapedTypeDims &shapes) {
  return reifyReduction(*this, getAxisAttr().getInt(), getKeepDims(), builder,
                        shapes);
}

//===----------------------------------------------------------------------===//
// BatchedReduceOp
//===----------------------------------------------------------------------===//

LogicalResult BatchedReduceOp::verify() {
  if (getBeta() && !getAddend())
    return emitOpError("expected an addend for beta to scale");
  int64_t axis = getAxisAttr().getInt();
  InputRules rules(*this, getInput());
  return failure(failed(verifyReduction(*this, axis, /*keepDims=*/false)) ||
                 failed(verifyAccumulator(*this)) ||
                 failed(rules.verifyOperand("addend", getAddend(),
                                            rules.getAxesExcept(axis))));
}

LogicalResult
BatchedReduceOp::reifyResultShapes(OpBuilder &builder,
                                   ReifiedRankedShapedTypeDims &shapes) {
  return reifyReduction(*this, getAxisAttr().getInt(), /*keepDims=*/false,
                        builder, shapes);
}
