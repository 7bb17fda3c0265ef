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

static bool comesFromGeneric(Value tensor) {
  return isRewritable(stripReshapes(tensor).getDefiningOp<GenericOp>());
}

/// Whether `op` is a generic that may fuse, or a view on the way to one.
static bool leadsToGeneric(Operation *op) {
  if (isReshape(op) || isa<tensor::ExtractSliceOp>(op))
    return llvm::any_of(op->getUsers(), leadsToGeneric);
  return isRewritable(dyn_cast<GenericOp>(op));
}

/// Removes a collapse before a generic, by expanding that generic.
static LogicalResult expandConsumer(GenericOp consumer,
                                    PatternRewriter &rewriter) {
  for (OpOperand &input : consumer.getInputsMutable()) {
    auto collapse = input.get().getDefiningOp<tensor::CollapseShapeOp>();
    if (!collapse || !canExpand(consumer, collapse))
      continue;
    Value source = collapse.getSrc();
    if (stripUnitReshapes(collapse).getDefiningOp<GenericOp>() ||
        (!comesFromGeneric(source) && !Geometry::needsCopy(collapse)))
      continue;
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
                   : leadsToGeneric(user) &&
                         (!isUnitReshape(expand) ||
                          isa<tensor::ExtractSliceOp>(user));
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

namespace {
/// The coarsest shape that both of two shapes are a collapse of.
struct CommonShape {
  /// Adds two ways to cut one axis. Gives false if their cuts do not nest.
  bool add(ArrayRef<OpFoldResult> left, ArrayRef<OpFoldResult> right);

  SmallVector<OpFoldResult> sizes;
  /// For the left shape and the right one, the axis that each size is part of.
  SmallVector<int64_t> owners[2];
  int64_t ranks[2] = {0, 0};
};
} // namespace

/// Works outwards from the last factors. The first factor on either side takes
/// whatever the other has left, so it alone may be dynamic.
bool CommonShape::add(ArrayRef<OpFoldResult> left,
                      ArrayRef<OpFoldResult> right) {
  ArrayRef<OpFoldResult> rest[2] = {left, right};
  int64_t taken[2] = {1, 1};
  size_t start = sizes.size();
  MLIRContext *context = left.front().getContext();
  while (!rest[0].empty()) {
    OpFoldResult size[2];
    std::optional<int64_t> known[2];
    for (int side : {0, 1}) {
      size[side] = rest[side].back();
      if ((known[side] = getConstantIntValue(size[side])))
        size[side] =
            getAsIndexOpFoldResult(context, *known[side] /= taken[side]);
    }
    bool isFirst[2] = {rest[0].size() == 1, rest[1].size() == 1};
    bool areEqual = isFirst[0] == isFirst[1] &&
                    (isFirst[0] || isEqualConstantIntOrValue(size[0], size[1]));
    int whole = 0;
    if (areEqual)
      whole = known[0] || (!known[1] && taken[0] == 1) ? 0 : 1;
    else if (isFirst[0] || isFirst[1])
      whole = isFirst[0] ? 1 : 0;
    else if (known[0] && known[1])
      whole = *known[0] < *known[1] ? 0 : 1;
    else
      return false;

    int other = 1 - whole;
    if (known[whole] == 0 || (!areEqual && known[other] &&
                              (!known[whole] || *known[other] % *known[whole])))
      return false;
    sizes.insert(sizes.begin() + start, size[whole]);
    for (int side : {0, 1}) {
      owners[side].insert(owners[side].begin() + start,
                          ranks[side] + rest[side].size() - 1);
      bool isUsedUp = areEqual || side == whole;
      // Any number but 1 will do to mark a dynamic size as partly taken.
      taken[side] = isUsedUp ? 1 : taken[side] * known[whole].value_or(2);
      rest[side] = rest[side].drop_back(isUsedUp);
    }
  }
  ranks[0] += left.size();
  ranks[1] += right.size();
  return true;
}

/// Turns a collapse and an expansion between generics into an expansion and a
/// collapse, which the generics can each take in. This is what lets blocks of
/// 16 channels meet blocks of 8, or groups of 32.
static LogicalResult expandFirst(tensor::ExpandShapeOp expand,
                                 PatternRewriter &rewriter) {
  auto collapse = expand.getSrc().getDefiningOp<tensor::CollapseShapeOp>();
  if (!collapse || collapse.getReassociation().empty() ||
      (isUnitReshape(collapse) && isUnitReshape(expand)))
    return failure();
  auto result = dyn_cast<OpResult>(collapse.getSrc());
  auto producer = collapse.getSrc().getDefiningOp<GenericOp>();
  if (!isRewritable(producer) || !leadsToGeneric(expand))
    return failure();
  auto empty =
      producer.getTiedOpOperand(result)->get().getDefiningOp<tensor::EmptyOp>();
  if (!empty && !collapse.getSrcType().hasStaticShape())
    return failure();

  SmallVector<OpFoldResult> before =
      empty ? empty.getMixedSizes()
            : getAsIndexOpFoldResult(rewriter.getContext(),
                                     collapse.getSrcType().getShape());
  SmallVector<OpFoldResult> after = expand.getMixedOutputShape();
  CommonShape common;
  for (auto [merged, split] :
       llvm::zip_equal(collapse.getReassociationIndices(),
                       expand.getReassociationIndices()))
    if (!common.add(ArrayRef(before).slice(merged[0], merged.size()),
                    ArrayRef(after).slice(split[0], split.size())))
      return failure();

  SmallVector<ReassociationIndices> groups[2];
  for (int side : {0, 1}) {
    groups[side].resize(common.ranks[side]);
    for (auto [axis, owner] : llvm::enumerate(common.owners[side]))
      groups[side][owner].push_back(static_cast<int64_t>(axis));
  }
  Location loc = expand.getLoc();
  Value fine = expandTensor(rewriter, loc, result, groups[0], common.sizes);
  replaceWithCasts(rewriter, expand,
                   collapseTensor(rewriter, loc, fine, groups[1]));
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
  patterns.add<ComposeReassociativeReshapeOps<tensor::CollapseShapeOp,
                                              ReshapeOpKind::kCollapse>>(
      context);
  patterns.add(expandFirst, /*benefit=*/0);
  patterns.add(expandConsumer, /*benefit=*/0);
  patterns.add(expandProducer, /*benefit=*/0);
}
