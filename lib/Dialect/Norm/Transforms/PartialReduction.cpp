//===- PartialReduction.cpp - Upstream's tiles of an open dim -------------===//

#include "Saturate.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Tiles.h"

using namespace mlir;
using namespace mlir::norm;

/// The one reduction that `output` comes from, or null.
static ReduceOp findOnlyReduction(GenericOp op, OpOperand &output) {
  SetVector<Operation *> sources;
  auto add = [&](Value value) {
    if (Operation *source = value.getDefiningOp())
      sources.insert(source);
  };
  add(op.getYieldedValue(output));
  size_t next = 0;
  while (next < sources.size())
    llvm::for_each(sources[next++]->getOperands(), add);
  auto reductions = llvm::filter_to_vector<1>(sources, llvm::IsaPred<ReduceOp>);
  return reductions.size() == 1 ? cast<ReduceOp>(reductions[0]) : nullptr;
}

static LogicalResult verifyIsOpen(GenericOp op, ArrayRef<unsigned> dims) {
  if (!op.hasPureTensorSemantics() || op.getScheduleAttr())
    return op.emitOpError(
        "can be reduced in parts only on tensors, and without a schedule");
  for (auto [number, output] : llvm::enumerate(op.getOutputsMutable())) {
    ReduceOp reduce = findOnlyReduction(op, output);
    if (!reduce ||
        !llvm::is_contained(
            {ReduceKind::Sum, ReduceKind::Mean, ReduceKind::Max},
            reduce.getKind()) ||
        !DimSet(reduce.getDimList()).contains(DimSet(dims)) ||
        DimSet(op.getIndexingDims(output)).intersects(DimSet(dims)))
      return op.emitOpError()
             << "can be reduced in parts only if output " << number
             << " is one sum, mean or maximum over the tiled dims, and lacks "
                "them";
  }
  return success();
}

static bool isMax(ReduceOp reduce) {
  return reduce.getKind() == ReduceKind::Max;
}

static DimList appendDims(DimList dims, ArrayRef<unsigned> more) {
  llvm::append_range(dims, more);
  return dims;
}

namespace {
/// A partial result has the dims of its output, and then the tiled ones.
struct GenericPartialReduction
    : PartialReductionOpInterface::ExternalModel<GenericPartialReduction,
                                                 GenericOp> {
  FailureOr<SmallVector<Value>> generateInitialTensorForPartialReduction(
      Operation *operation, OpBuilder &builder, Location loc,
      ArrayRef<OpFoldResult> tileSizes,
      const SetVector<unsigned> &tiled) const {
    auto op = cast<GenericOp>(operation);
    if (failed(verifyIsOpen(op, tiled.getArrayRef())))
      return failure();
    SmallVector<OpFoldResult> sizes = op.createSizes(builder);
    for (unsigned dim : tiled)
      sizes[dim] = tileSizes[dim];
    GenericBuilder fill(builder, loc);
    fill.addDimsOf(op, sizes);
    for (OpOperand &output : op.getOutputsMutable()) {
      ReduceOp reduce = findOnlyReduction(op, output);
      double identity =
          isMax(reduce) ? -std::numeric_limits<double>::infinity() : 0;
      fill.addOutput(
          createConstant(fill.getBody(), reduce.getValueType(), identity),
          reduce.getValueType(),
          appendDims(op.getIndexingDims(output), tiled.getArrayRef()));
    }
    return SmallVector<Value>(fill.create().getResults());
  }

  LogicalResult getPartialResultTilePosition(
      Operation *operation, OpBuilder &builder, unsigned number,
      ReductionTilingStrategy strategy, ArrayRef<OpFoldResult> offsets,
      ArrayRef<OpFoldResult> sizes, const SetVector<unsigned> &tiled,
      ArrayRef<OpFoldResult> parts, SmallVector<OpFoldResult> &resultOffsets,
      SmallVector<OpFoldResult> &resultSizes) const {
    auto op = cast<GenericOp>(operation);
    resultOffsets = project(op, op.getOutputsMutable()[number], offsets);
    resultSizes = project(op, op.getOutputsMutable()[number], sizes);
    bool hasOwnPart =
        strategy == ReductionTilingStrategy::PartialReductionOuterParallel;
    for (auto [place, dim] : llvm::enumerate(tiled)) {
      resultOffsets.push_back(hasOwnPart ? parts[place]
                                         : builder.getIndexAttr(0));
      resultSizes.push_back(hasOwnPart ? builder.getIndexAttr(1) : sizes[dim]);
    }
    return success();
  }

  FailureOr<TilingResult> tileToPartialReduction(
      Operation *operation, OpBuilder &builder, Location loc,
      ReductionTilingStrategy strategy, ValueRange partials,
      ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
      const SetVector<unsigned> &tiled, ArrayRef<OpFoldResult> parts) const {
    auto op = cast<GenericOp>(operation);
    GenericBuilder generic(builder, loc);
    ImplicitLocOpBuilder &body = generic.getBody();
    generic.addDimsOf(op, sizes);
    IRMapping mapping;
    for (auto [input, argument] :
         llvm::zip_equal(op.getInputsMutable(), op.getBody()->getArguments()))
      mapping.map(argument, generic.addInput(
                                createSlice(builder, op, input, offsets, sizes),
                                op.getIndexingDims(input)));
    generic.inlineBody(op, mapping);

    // A tile is reduced into a place of its own, or else is added whole.
    DimList extra(tiled.getArrayRef());
    if (strategy == ReductionTilingStrategy::PartialReductionOuterParallel)
      for (unsigned &dim : extra)
        dim = generic.addDim("part", builder.getIndexAttr(1));
    for (auto [number, output, partial] :
         llvm::enumerate(op.getOutputsMutable(), partials)) {
      SmallVector<OpFoldResult> sliceOffsets, sliceSizes;
      (void)getPartialResultTilePosition(op, builder, number, strategy, offsets,
                                         sizes, tiled, parts, sliceOffsets,
                                         sliceSizes);
      Value slice = tensor::ExtractSliceOp::create(
          builder, loc, partial, sliceOffsets, sliceSizes,
          SmallVector<OpFoldResult>(sliceSizes.size(),
                                    builder.getIndexAttr(1)));
      DimList dims = appendDims(op.getIndexingDims(output), extra);
      ReduceOp reduce = findOnlyReduction(op, output);
      Value value = mapping.lookup(reduce.getInputs()[0]);
      if (DimList over = (DimSet(reduce.getDimList()) - DimSet(extra)).list();
          !over.empty())
        value = generic.reduce(getPooledKind(reduce.getKind()), value, over)[0];
      Value running = generic.addInput(slice, dims);
      if (isMax(reduce))
        value = arith::MaximumFOp::create(body, running, value);
      else if (value.getType().isInteger())
        value = arith::AddIOp::create(body, running, value);
      else
        value = arith::AddFOp::create(body, running, value);
      generic.addOutput(value, slice, dims);
    }
    GenericOp result = generic.create();
    return TilingResult{{result}, result.getResults(), {}};
  }

  FailureOr<MergeResult>
  mergeReductions(Operation *operation, OpBuilder &builder, Location loc,
                  ValueRange partials, const SetVector<unsigned> &tiled) const {
    auto op = cast<GenericOp>(operation);
    SmallVector<OpFoldResult> sizes = op.createSizes(builder);
    GenericBuilder generic(builder, loc);
    generic.addDimsOf(op, sizes);
    SmallVector<OpFoldResult> shape =
        tensor::getMixedSizes(builder, loc, partials[0]);
    DimList parts;
    for (OpFoldResult size : ArrayRef(shape).take_back(tiled.size()))
      parts.push_back(generic.addDim("part", size));

    for (auto [output, partial] :
         llvm::zip_equal(op.getOutputsMutable(), partials)) {
      ReduceOp reduce = findOnlyReduction(op, output);
      DimList dims = op.getIndexingDims(output);
      Value total = generic.reduce(
          getPooledKind(reduce.getKind()),
          generic.addInput(partial, appendDims(dims, parts)), parts)[0];
      if (reduce.getKind() == ReduceKind::Mean) {
        Value count = generic.addProduct(llvm::map_to_vector(
            reduce.getDimList(), [&](unsigned dim) { return sizes[dim]; }));
        total = arith::DivFOp::create(
            generic.getBody(), total,
            arith::SIToFPOp::create(generic.getBody(), total.getType(), count));
      }
      IRMapping mapping;
      mapping.map(reduce.getResult(0), total);
      generic.inlineBody(op, mapping);
      generic.addOutput(mapping.lookup(op.getYieldedValue(output)),
                        output.get(), dims);
    }
    GenericOp merge = generic.create();
    return MergeResult{{merge}, merge.getResults()};
  }
};
} // namespace

void mlir::norm::attachPartialReduction(MLIRContext &context) {
  GenericOp::attachInterface<GenericPartialReduction>(context);
}
