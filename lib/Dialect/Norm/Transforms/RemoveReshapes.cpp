//===- RemoveReshapes.cpp - Clear the way between two generics ------------===//
//
// The generic on the side with fewer axes takes the dims of the other.
// Expanding is always possible where collapsing is not, and norm-collapse-dims
// later undoes what fusion did not need. The same move saves the copy that a
// reshape of a strided tensor would need.
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Geometry.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

/// Rebuilds `op` with the axes of `reshaped` expanded to `sizes`. Gives its
/// expanded results, after replacing the old ones with their collapsed forms.
static SmallVector<Value> expandDims(PatternRewriter &rewriter, GenericOp op,
                                     OpOperand &reshaped,
                                     ArrayRef<ReassociationIndices> groups,
                                     ArrayRef<OpFoldResult> sizes) {
  Location loc = op.getLoc();
  SmallVector<SmallVector<OpFoldResult>> factors;
  for (OpFoldResult size : op.createSizes(rewriter))
    factors.push_back({size});
  for (auto [dim, group] :
       llvm::zip_equal(op.getIndexingDims(reshaped), groups))
    factors[dim] = llvm::to_vector(sizes.slice(group[0], group.size()));

  GenericBuilder generic(rewriter, loc);
  SmallVector<DimList> dimMap(op.getNumDims());
  for (unsigned dim : llvm::seq(op.getNumDims()))
    for (OpFoldResult size : factors[dim])
      dimMap[dim].push_back(generic.addDim(op.getDimName(dim), size));
  auto getGroups = [&](OpOperand &operand) {
    SmallVector<ReassociationIndices> groups;
    int64_t axis = 0;
    for (unsigned dim : op.getIndexingDims(operand))
      std::generate_n(std::back_inserter(groups.emplace_back()),
                      dimMap[dim].size(), [&] { return axis++; });
    return groups;
  };

  auto expandInput = [&](OpOperand &input) -> Value {
    if (&input == &reshaped)
      return input.get().getDefiningOp<tensor::CollapseShapeOp>().getSrc();
    SmallVector<OpFoldResult> shape;
    for (unsigned dim : op.getIndexingDims(input))
      llvm::append_range(shape, factors[dim]);
    return expandTensor(rewriter, loc, input.get(), getGroups(input), shape);
  };
  SmallVector<Value> expanded =
      generic.createReshaped(op, dimMap, expandInput).getResults();
  SmallVector<Value> collapsed;
  for (auto [result, output] :
       llvm::zip_equal(expanded, op.getOutputsMutable()))
    collapsed.push_back(
        collapseTensor(rewriter, loc, result, getGroups(output)));
  replaceWithCasts(rewriter, op, collapsed);
  return expanded;
}

template <typename ReshapeOp>
static bool canExpand(GenericOp op, ReshapeOp reshape) {
  int64_t addedDims = std::abs(reshape.getResultType().getRank() -
                               reshape.getSrcType().getRank());
  return isRewritable(op) && !reshape.getReassociation().empty() &&
         addedDims > 0 && op.getNumDims() + addedDims < GenericOp::kMaxDims;
}

static bool mayFuse(GenericOp op, GenericOp other) {
  return isRewritable(other) && !(reduces(op) && reduces(other));
}

/// Removes a collapse before a generic, by expanding that generic.
static LogicalResult expandConsumer(GenericOp consumer,
                                    PatternRewriter &rewriter) {
  for (OpOperand &input : consumer.getInputsMutable()) {
    auto collapse = input.get().getDefiningOp<tensor::CollapseShapeOp>();
    if (!collapse || !canExpand(consumer, collapse))
      continue;
    Value source = collapse.getSrc();
    auto producer = source.getDefiningOp<GenericOp>();
    if (!mayFuse(consumer, producer) && !Geometry::needsCopy(collapse))
      continue;
    if (producer)
      source = producer.getTiedOpOperand(cast<OpResult>(source))->get();
    expandDims(rewriter, consumer, input, collapse.getReassociationIndices(),
               tensor::getMixedSizes(rewriter, consumer.getLoc(), source));
    return success();
  }
  return failure();
}

/// Removes an expansion after a generic, by expanding that generic.
static LogicalResult expandProducer(tensor::ExpandShapeOp expand,
                                    PatternRewriter &rewriter) {
  auto producer = expand.getSrc().getDefiningOp<GenericOp>();
  if (!canExpand(producer, expand) ||
      llvm::none_of(expand->getUsers(), [&](Operation *user) {
        return isa<func::ReturnOp>(user)
                   ? Geometry::needsCopyToReturn(expand.getSrc())
                   : mayFuse(producer, dyn_cast<GenericOp>(user));
      }))
    return failure();
  FailureOr<SetVector<Operation *>> opsInTheWay =
      findOpsInTheWay(producer, expand);
  if (failed(opsInTheWay))
    return failure();
  moveBelow(rewriter, opsInTheWay->getArrayRef(), expand);

  auto result = cast<OpResult>(expand.getSrc());
  unsigned number = result.getResultNumber();
  Value expanded = expandDims(
      rewriter, producer, *producer.getTiedOpOperand(result),
      expand.getReassociationIndices(), expand.getMixedOutputShape())[number];
  replaceWithCasts(rewriter, expand, expanded);
  return success();
}

/// Upstream folds such a pair only if each group has at most one dynamic size.
static LogicalResult cancelCollapse(tensor::ExpandShapeOp expand,
                                    PatternRewriter &rewriter) {
  auto collapse = expand.getSrc().getDefiningOp<tensor::CollapseShapeOp>();
  if (!collapse || !Geometry::restoresSizes(collapse, expand))
    return failure();
  replaceWithCasts(rewriter, expand, collapse.getSrc());
  return success();
}

/// Removes a cast that hides one of those from a generic, whose operands need
/// not agree on which sizes are static.
static LogicalResult bypassCast(GenericOp consumer, PatternRewriter &rewriter) {
  SmallVector<int64_t> sizes = consumer.getStaticSizes();
  for (OpOperand &input : consumer.getInputsMutable()) {
    auto cast = input.get().getDefiningOp<tensor::CastOp>();
    if (!isRewritable(consumer) || !cast ||
        !(stripReshapes(cast).getDefiningOp<GenericOp>() ||
          Geometry::needsCopy(cast.getSource().getDefiningOp())) ||
        !cast.getSource().getType().hasRank() ||
        failed(verifyCompatibleShape(
            cast.getSource().getType().getShape(),
            llvm::map_to_vector(consumer.getIndexingDims(input),
                                [&](unsigned dim) { return sizes[dim]; }))))
      continue;
    rewriter.modifyOpInPlace(consumer, [&] { input.set(cast.getSource()); });
    return success();
  }
  return failure();
}

void mlir::norm::populateReshapeRemovalPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  patterns.add(bypassCast);
  patterns.add(cancelCollapse);
  // These move casts past the expansions, to where they can be bypassed.
  tensor::CastOp::getCanonicalizationPatterns(patterns, context);
  tensor::ExpandShapeOp::getCanonicalizationPatterns(patterns, context);
  patterns.add(expandConsumer, /*benefit=*/0);
  patterns.add(expandProducer, /*benefit=*/0);
}
