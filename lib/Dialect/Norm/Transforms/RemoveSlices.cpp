//===- RemoveSlices.cpp - Compute only the part that is read --------------===//
//
// A slice of a generic's result is that generic on slices of its inputs, as
// long as it takes all of each reduced dim. The smaller op can then fuse with
// what reads it, and the slices of arguments cost nothing.
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/IR/BodyAnalysis.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;
using tensor::ExtractSliceOp;

static bool isSameSlice(ExtractSliceOp lhs, ExtractSliceOp rhs) {
  return lhs.getSource() == rhs.getSource() && lhs.getType() == rhs.getType() &&
         lhs->getBlock() == rhs->getBlock() &&
         lhs.isSameAs(rhs, isEqualConstantIntOrValue);
}

/// Whether `slice` takes all of `axis`. It is known to be in range.
static bool isWhole(ExtractSliceOp slice, GenericOp producer, unsigned axis) {
  if (!slice.getSourceType().isDynamicDim(axis))
    return slice.getStaticSizes()[axis] ==
           slice.getSourceType().getDimSize(axis);
  auto empty = producer.getTiedOpOperand(cast<OpResult>(slice.getSource()))
                   ->get()
                   .getDefiningOp<tensor::EmptyOp>();
  if (!empty || !slice.isDynamicSize(axis))
    return false;
  Operation *size = empty.getDynamicSize(axis).getDefiningOp();
  Operation *taken = slice.getDynamicSize(axis).getDefiningOp();
  return size && taken &&
         OperationEquivalence::isEquivalentTo(
             size, taken, OperationEquivalence::exactValueMatch, nullptr,
             OperationEquivalence::IgnoreLocations);
}

/// The slices that are all that is read of `producer`, without repeats. Each
/// would get its own copy of it, so there are none unless the copies are few
/// and together do no more work than it does.
static SmallVector<ExtractSliceOp> findSlicesToMove(GenericOp producer) {
  constexpr size_t kMostSlices = 4;
  DimSet reduced = BodyAnalysis(producer).getReducedDims();
  SmallVector<ExtractSliceOp> slices;
  double total = 0;
  for (Operation *user : producer->getUsers()) {
    auto slice = dyn_cast<ExtractSliceOp>(user);
    if (!slice || slice->getBlock() != producer->getBlock())
      return {};
    auto *same = llvm::find_if(
        slices, [&](ExtractSliceOp seen) { return isSameSlice(seen, slice); });
    if (same != slices.end()) {
      if (slice->isBeforeInBlock(*same))
        *same = slice;
      continue;
    }
    if (slices.size() == kMostSlices)
      return {};
    slices.push_back(slice);

    double share = 1;
    for (auto [axis, dim, size, full] : llvm::enumerate(
             producer.getIndexingDims(
                 *producer.getTiedOpOperand(cast<OpResult>(slice.getSource()))),
             slice.getStaticSizes(), slice.getSourceType().getShape())) {
      if (isWhole(slice, producer, axis))
        continue;
      if (reduced.contains(dim))
        return {};
      // A part of unknown size is taken to be a half, as a gate is.
      share *= size >= 0 && full > 0
                   ? static_cast<double>(size) / static_cast<double>(full)
                   : 0.5;
    }
    total += share;
  }
  constexpr double kRoundingSlack = 1e-9;
  if (total > 1 + kRoundingSlack)
    slices.clear();
  return slices;
}

/// The generic that gives just `slice` of the result of `producer`.
static Value createSliced(OpBuilder &builder, GenericOp producer,
                          ExtractSliceOp slice) {
  Location loc = producer.getLoc();
  OpOperand &output =
      *producer.getTiedOpOperand(cast<OpResult>(slice.getSource()));
  DimList sliced = producer.getIndexingDims(output);
  SmallVector<Range> ranges;
  for (OpFoldResult size : producer.createSizes(builder))
    ranges.push_back({builder.getIndexAttr(0), size, builder.getIndexAttr(1)});
  DimSet cut;
  for (auto [axis, dim, offset, size, step] :
       llvm::enumerate(sliced, slice.getMixedOffsets(), slice.getMixedSizes(),
                       slice.getMixedStrides())) {
    if (isWhole(slice, producer, axis))
      continue;
    ranges[dim] = {offset, size, step};
    cut.insert(dim);
  }

  GenericBuilder generic(builder, loc);
  generic.addDimsOf(producer,
                    llvm::map_to_vector(
                        ranges, [](const Range &range) { return range.size; }));
  IRMapping mapping;
  for (auto [input, argument] : llvm::zip_equal(
           producer.getInputsMutable(), producer.getBody()->getArguments())) {
    DimList dims = producer.getIndexingDims(input);
    if (!cut.intersects(DimSet(dims)))
      continue;
    Value part = ExtractSliceOp::create(
        builder, loc, input.get(),
        llvm::map_to_vector(dims, [&](unsigned dim) { return ranges[dim]; }));
    mapping.map(argument, generic.addInput(part, dims));
  }
  generic.inlineBody(producer, mapping);
  generic.addOutput(mapping.lookup(producer.getYieldedValue(output)),
                    getElementTypeOrSelf(slice), sliced);

  llvm::SmallBitVector dropped = slice.getDroppedDims();
  auto isKept = llvm::map_to_vector(
      llvm::seq(sliced.size()), [&](size_t axis) { return !dropped[axis]; });
  return collapseTensor(builder, loc, generic.create().getResult(0),
                        groupUnitAxes(isKept));
}

static LogicalResult sliceProducer(ExtractSliceOp root,
                                   PatternRewriter &rewriter) {
  auto producer = root.getSource().getDefiningOp<GenericOp>();
  if (!isRewritable(producer))
    return failure();
  SmallVector<ExtractSliceOp> slices = findSlicesToMove(producer);
  for (ExtractSliceOp slice : slices) {
    rewriter.setInsertionPoint(slice);
    Value sliced = createSliced(rewriter, producer, slice);
    for (Operation *user : SmallVector<Operation *>(producer->getUsers()))
      if (auto repeat = dyn_cast<ExtractSliceOp>(user);
          repeat && repeat != slice && isSameSlice(repeat, slice))
        rewriter.replaceOp(repeat, slice);
    replaceWithCasts(rewriter, slice, sliced);
  }
  if (producer->use_empty())
    rewriter.eraseOp(producer);
  return success(!slices.empty());
}

void mlir::norm::populateSliceRemovalPatterns(RewritePatternSet &patterns) {
  patterns.add(sliceProducer);
}
