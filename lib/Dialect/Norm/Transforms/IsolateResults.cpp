//===- IsolateResults.cpp - Give each result a buffer of its own ----------===//
//
// The caller provides one buffer for each result, and kernels take their
// buffers not to alias. So some kernel must write each result, and none may
// write over an input. A reshape that no strides can express gets a copy too.
//
// Expects: generics on tensors, before schedules are selected.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Geometry.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMISOLATERESULTSPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

static void writeToEmptyTensors(GenericOp op) {
  OpBuilder builder(op);
  for (OpOperand &output : op.getOutputsMutable()) {
    auto type = dyn_cast<RankedTensorType>(output.get().getType());
    if (type && !output.get().getDefiningOp<tensor::EmptyOp>())
      output.set(tensor::EmptyOp::create(
          builder, op.getLoc(),
          tensor::getMixedSizes(builder, op.getLoc(), output.get()),
          type.getElementType(), type.getEncoding()));
  }
}

/// Points `operand` at a copy of its tensor.
static void copy(OpOperand &operand) {
  auto type = dyn_cast<RankedTensorType>(operand.get().getType());
  if (!type || type.getEncoding() || type.getRank() > GenericOp::kMaxDims)
    return;
  OpBuilder builder(operand.getOwner());
  Location loc = operand.getOwner()->getLoc();
  GenericBuilder generic(builder, loc);
  DimList dims = generic.addDimsOf(operand.get(), "d");
  generic.addOutput(generic.addInput(operand.get(), dims),
                    type.getElementType(), dims);
  operand.set(castTensor(builder, loc, generic.create().getResult(0), type));
}

static void copySharedTensors(func::ReturnOp op) {
  DenseSet<Value> returned;
  for (OpOperand &operand : op->getOpOperands()) {
    Value root = stripReshapes(operand.get());
    if (!root.getDefiningOp<GenericOp>() || returned.contains(root) ||
        Geometry::needsCopyToReturn(root))
      copy(operand);
    else
      returned.insert(root);
  }
}

namespace {
struct IsolateResults : norm::impl::NormIsolateResultsPassBase<IsolateResults> {
  void runOnOperation() override {
    if (getOperation()->hasAttr(NormDialect::kForeignAttrName))
      return;
    for (GenericOp op : getOperation().getOps<GenericOp>())
      writeToEmptyTensors(op);
    getOperation().walk(copySharedTensors);
    getOperation().walk([](tensor::CollapseShapeOp op) {
      if (Geometry::needsCopy(op))
        copy(op.getSrcMutable());
    });
    if (failed(resolveSizes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
