//===- AggregatedOpInterfaceImpl.cpp - Ops that decompose -----------------===//

#include "NormToLinalg.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::norm;

/// The lowering replaces an op, and the interface must leave it to its caller.
/// So a copy is lowered, in a region of its own.
static FailureOr<SmallVector<Value>> decompose(Operation *op,
                                               OpBuilder &builder) {
  if (op->getNumResults() == 0)
    return op->emitOpError("can be decomposed only on tensors");
  IRRewriter rewriter(op);
  auto holder = scf::ExecuteRegionOp::create(rewriter, op->getLoc(),
                                             op->getResultTypes());
  Block *body = rewriter.createBlock(&holder.getRegion());
  auto yield = scf::YieldOp::create(rewriter, op->getLoc(),
                                    rewriter.clone(*op)->getResults());
  RewritePatternSet patterns(op->getContext());
  populateGeneralizationPatterns(patterns);
  walkAndApplyPatterns(holder, std::move(patterns));
  for (GenericOp generic : llvm::to_vector(body->getOps<GenericOp>()))
    if (failed(lowerToLinalg(rewriter, generic)))
      return failure();

  IRMapping mapping;
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(op);
  for (Operation &inner : body->without_terminator())
    builder.clone(inner, mapping);
  SmallVector<Value> results = llvm::map_to_vector(
      yield.getResults(), [&](Value value) { return mapping.lookup(value); });
  holder.erase();
  return results;
}

namespace {
template <typename OpT>
struct Decomposition
    : linalg::AggregatedOpInterface::ExternalModel<Decomposition<OpT>, OpT> {
  FailureOr<SmallVector<Value>> decomposeOperation(Operation *op,
                                                   OpBuilder &builder) const {
    return decompose(op, builder);
  }
};
} // namespace

template <typename... OpTs>
static void attachDecompositions(MLIRContext &context) {
  (OpTs::template attachInterface<Decomposition<OpTs>>(context), ...);
}

void mlir::norm::registerAggregatedOpInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, NormDialect *) {
    context->loadDialect<affine::AffineDialect, cf::ControlFlowDialect,
                         linalg::LinalgDialect, math::MathDialect,
                         scf::SCFDialect>();
    attachDecompositions<ArgMaxOp, BatchedReduceOp, DequantizeOp,
                         DynamicQuantizeOp, GenericOp, GroupNormBackwardOp,
                         GroupNormOp, InstanceNormBackwardOp, InstanceNormOp,
                         L2NormOp, LayerNormApplyOp, LayerNormBackwardOp,
                         LayerNormOp, LogSoftmaxBackwardOp, LogSoftmaxOp, LRNOp,
                         MeanOp, NormalizeOp, QuantizeOp, RMSNormBackwardOp,
                         RMSNormOp, SoftmaxBackwardOp, SoftmaxOp, SumOp>(
        *context);
  });
}
