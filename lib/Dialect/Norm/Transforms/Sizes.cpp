//===- Sizes.cpp - Arithmetic on the sizes of tensors and buffers ---------===//

#include "norm/Dialect/Norm/Transforms/Sizes.h"

#include "HostFunction.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

OpFoldResult norm::createProduct(OpBuilder &builder, Location loc,
                                 ArrayRef<OpFoldResult> factors) {
  AffineExpr product = builder.getAffineConstantExpr(1);
  for (unsigned position : llvm::seq(factors.size()))
    product = product * builder.getAffineSymbolExpr(position);
  return affine::makeComposedFoldedAffineApply(
      builder, loc, AffineMap::get(0, factors.size(), product), factors);
}

void norm::assertEqual(OpBuilder &builder, Location loc, OpFoldResult lhs,
                       OpFoldResult rhs, const Twine &message) {
  if (isEqualConstantIntOrValue(lhs, rhs))
    return;
  Value left = getValueOrCreateConstantIndexOp(builder, loc, lhs);
  Value right = getValueOrCreateConstantIndexOp(builder, loc, rhs);
  cf::AssertOp::create(builder, loc,
                       arith::CmpIOp::create(
                           builder, loc, arith::CmpIPredicate::eq, left, right),
                       message.str());
}

Value norm::castTensor(OpBuilder &builder, Location loc, Value tensor,
                       Type type) {
  return builder.createOrFold<tensor::CastOp>(loc, type, tensor);
}

void norm::replaceWithCasts(RewriterBase &rewriter, Operation *op,
                            ValueRange tensors) {
  SmallVector<Value> results;
  for (auto [tensor, type] : llvm::zip_equal(tensors, op->getResultTypes()))
    results.push_back(castTensor(rewriter, op->getLoc(), tensor, type));
  rewriter.replaceOp(op, results);
}

Value norm::expandTensor(OpBuilder &builder, Location loc, Value tensor,
                         ArrayRef<ReassociationIndices> groups,
                         ArrayRef<OpFoldResult> sizes) {
  if (groups.size() == sizes.size())
    return tensor;
  auto type = cast<RankedTensorType>(tensor.getType())
                  .clone(decomposeMixedValues(sizes).first);
  Value source = castTensor(builder, loc, tensor,
                            tensor::CollapseShapeOp::inferCollapsedType(
                                type, llvm::to_vector(groups)));
  return tensor::ExpandShapeOp::create(builder, loc, type, source, groups,
                                       sizes);
}

Value norm::collapseTensor(OpBuilder &builder, Location loc, Value tensor,
                           ArrayRef<ReassociationIndices> groups) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (static_cast<int64_t>(groups.size()) == type.getRank())
    return tensor;
  if (groups.empty())
    tensor = castTensor(builder, loc, tensor,
                        type.clone(SmallVector<int64_t>(type.getRank(), 1)));
  return tensor::CollapseShapeOp::create(builder, loc, tensor, groups);
}

SmallVector<ReassociationIndices> norm::groupUnitAxes(ArrayRef<bool> kept) {
  SmallVector<ReassociationIndices> groups;
  ReassociationIndices pending;
  for (auto [axis, isKept] : llvm::enumerate(kept)) {
    pending.push_back(static_cast<int64_t>(axis));
    if (isKept)
      groups.push_back(std::exchange(pending, {}));
  }
  if (!groups.empty())
    llvm::append_range(groups.back(), pending);
  return groups;
}

static LogicalResult resolveSizeOfVariants(tensor::DimOp op,
                                           PatternRewriter &rewriter) {
  Value source = op.getSource();
  if (!source.getDefiningOp<scf::IfOp>() ||
      norm::getDestination(source) == source)
    return failure();
  rewriter.modifyOpInPlace(
      op, [&] { op.getSourceMutable().set(norm::getDestination(source)); });
  return success();
}

LogicalResult norm::resolveSizes(Operation *function) {
  MLIRContext *context = function->getContext();
  RewritePatternSet patterns(context);
  memref::populateResolveRankedShapedTypeResultDimsPatterns(patterns);
  tensor::DimOp::getCanonicalizationPatterns(patterns, context);
  patterns.add(resolveSizeOfVariants);
  cf::AssertOp::getCanonicalizationPatterns(patterns, context);
  return applyPatternsGreedily(function, std::move(patterns));
}

bool norm::isReshape(Operation *op) {
  return isa_and_nonnull<tensor::CastOp, tensor::CollapseShapeOp,
                         tensor::ExpandShapeOp, memref::CastOp,
                         memref::CollapseShapeOp, memref::ExpandShapeOp>(op);
}

Value norm::stripReshapes(Value value) {
  while (isReshape(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

SmallVector<OpFoldResult> norm::createBufferSizes(OpBuilder &builder,
                                                  Value buffer) {
  if (auto cast = buffer.getDefiningOp<memref::CastOp>())
    return createBufferSizes(builder, cast.getSource());
  if (auto expand = buffer.getDefiningOp<memref::ExpandShapeOp>())
    return expand.getMixedOutputShape();
  if (auto cast = buffer.getDefiningOp<memref::ReinterpretCastOp>())
    return cast.getMixedSizes();
  auto collapse = buffer.getDefiningOp<memref::CollapseShapeOp>();
  if (!collapse)
    return memref::getMixedSizes(builder, buffer.getLoc(), buffer);

  SmallVector<OpFoldResult> factors =
      createBufferSizes(builder, collapse.getSrc());
  return llvm::map_to_vector(
      collapse.getReassociationIndices(), [&](ArrayRef<int64_t> group) {
        return createProduct(builder, buffer.getLoc(),
                             ArrayRef(factors).slice(group[0], group.size()));
      });
}

SmallVector<OpFoldResult> norm::createStrides(OpBuilder &builder, Location loc,
                                              ArrayRef<OpFoldResult> sizes) {
  return llvm::map_to_vector(llvm::seq(sizes.size()), [&](size_t axis) {
    return createProduct(builder, loc, sizes.drop_front(axis + 1));
  });
}
