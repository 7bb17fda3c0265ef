//===- TilingInterfaceImpl.cpp - Tiles of a norm.generic ------------------===//

#include "Raise/SymbolicSize.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Tiles.h"

using namespace mlir;
using namespace mlir::norm;

static bool areSame(OpFoldResult lhs, OpFoldResult rhs) {
  SizeAnalysis sizes;
  auto getSize = [&](OpFoldResult size) {
    std::optional<int64_t> constant = getConstantIntValue(size);
    return constant ? SymbolicSize{*constant}
                    : sizes.getValue(cast<Value>(size));
  };
  return getSize(lhs) == getSize(rhs);
}

namespace {
struct GenericTiling
    : TilingInterface::ExternalModel<GenericTiling, GenericOp> {
  SmallVector<utils::IteratorType> getLoopIteratorTypes(Operation *op) const {
    auto generic = cast<GenericOp>(op);
    SmallVector<utils::IteratorType> types(generic.getNumDims(),
                                           utils::IteratorType::parallel);
    for (unsigned dim : BodyAnalysis(generic).getReducedDims().list())
      types[dim] = utils::IteratorType::reduction;
    return types;
  }

  SmallVector<Range> getIterationDomain(Operation *op,
                                        OpBuilder &builder) const {
    return llvm::map_to_vector(
        cast<GenericOp>(op).createSizes(builder), [&](OpFoldResult size) {
          return Range{builder.getIndexAttr(0), size, builder.getIndexAttr(1)};
        });
  }

  /// A tile of a reduced dim would be reduced alone, and so is refused. Such a
  /// tile shows by its offset, which is a loop's index.
  FailureOr<TilingResult>
  getTiledImplementation(Operation *op, OpBuilder &builder,
                         ArrayRef<OpFoldResult> offsets,
                         ArrayRef<OpFoldResult> sizes) const {
    auto generic = cast<GenericOp>(op);
    if (!generic.hasPureTensorSemantics())
      return op->emitOpError("can be tiled only on tensors");
    for (unsigned dim : BodyAnalysis(generic).getReducedDims().list())
      if (!isZeroInteger(offsets[dim]))
        return op->emitOpError() << "cannot be tiled along the reduced dim "
                                 << generic.getDimName(dim);

    TilingResult result;
    SmallVector<Value> operands;
    for (OpOperand &operand : op->getOpOperands()) {
      operands.push_back(
          createSlice(builder, generic, operand, offsets, sizes));
      if (operands.back() != operand.get())
        result.generatedSlices.push_back(operands.back().getDefiningOp());
    }
    Operation *tiled =
        clone(builder, op,
              ValueRange(operands).take_back(op->getNumResults()).getTypes(),
              operands);
    result.tiledOps = {tiled};
    result.tiledValues = tiled->getResults();
    return result;
  }

  LogicalResult
  getResultTilePosition(Operation *op, OpBuilder &builder, unsigned number,
                        ArrayRef<OpFoldResult> offsets,
                        ArrayRef<OpFoldResult> sizes,
                        SmallVector<OpFoldResult> &resultOffsets,
                        SmallVector<OpFoldResult> &resultSizes) const {
    auto generic = cast<GenericOp>(op);
    OpOperand &output = generic.getOutputsMutable()[number];
    resultOffsets = project(generic, output, offsets);
    resultSizes = project(generic, output, sizes);
    return success();
  }

  LogicalResult getIterationDomainTileFromOperandTiles(
      Operation *op, OpBuilder &builder, ArrayRef<unsigned> numbers,
      ArrayRef<SmallVector<OpFoldResult>> operandOffsets,
      ArrayRef<SmallVector<OpFoldResult>> operandSizes,
      SmallVectorImpl<OpFoldResult> &offsets,
      SmallVectorImpl<OpFoldResult> &sizes) const {
    auto generic = cast<GenericOp>(op);
    sizes = generic.createSizes(builder);
    offsets.assign(sizes.size(), builder.getIndexAttr(0));
    // A reduction needs all of its dims, and two tiles of a dim must agree.
    DimSet settled = BodyAnalysis(generic).getReducedDims();
    for (auto [number, ownOffsets, ownSizes] :
         llvm::zip_equal(numbers, operandOffsets, operandSizes)) {
      for (auto [dim, offset, size] :
           llvm::zip_equal(generic.getIndexingDims(op->getOpOperand(number)),
                           ownOffsets, ownSizes)) {
        if (settled.contains(dim) &&
            !(areSame(offset, offsets[dim]) && areSame(size, sizes[dim])))
          return failure();
        settled.insert(dim);
        offsets[dim] = offset;
        sizes[dim] = size;
      }
    }
    return success();
  }

  LogicalResult getIterationDomainTileFromResultTile(
      Operation *op, OpBuilder &builder, unsigned number,
      ArrayRef<OpFoldResult> resultOffsets, ArrayRef<OpFoldResult> resultSizes,
      SmallVectorImpl<OpFoldResult> &offsets,
      SmallVectorImpl<OpFoldResult> &sizes) const {
    return getIterationDomainTileFromOperandTiles(
        op, builder,
        cast<GenericOp>(op).getOutputsMutable()[number].getOperandNumber(),
        llvm::to_vector(resultOffsets), llvm::to_vector(resultSizes), offsets,
        sizes);
  }

  FailureOr<TilingResult> getTiledImplementationFromOperandTiles(
      Operation *op, OpBuilder &builder, ArrayRef<unsigned> numbers,
      ArrayRef<SmallVector<OpFoldResult>> operandOffsets,
      ArrayRef<SmallVector<OpFoldResult>> operandSizes) const {
    SmallVector<OpFoldResult> offsets, sizes;
    if (failed(getIterationDomainTileFromOperandTiles(
            op, builder, numbers, operandOffsets, operandSizes, offsets,
            sizes)))
      return failure();
    return getTiledImplementation(op, builder, offsets, sizes);
  }

  FailureOr<TilingResult>
  generateResultTileValue(Operation *op, OpBuilder &builder, unsigned number,
                          ArrayRef<OpFoldResult> offsets,
                          ArrayRef<OpFoldResult> sizes) const {
    FailureOr<TilingResult> tile = getTiledImplementationFromOperandTiles(
        op, builder,
        cast<GenericOp>(op).getOutputsMutable()[number].getOperandNumber(),
        llvm::to_vector(offsets), llvm::to_vector(sizes));
    if (succeeded(tile))
      tile->tiledValues = {tile->tiledValues[number]};
    return tile;
  }
};
} // namespace

void mlir::norm::registerTilingInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, NormDialect *) {
    GenericOp::attachInterface<GenericTiling>(*context);
    attachPartialReduction(*context);
  });
}
