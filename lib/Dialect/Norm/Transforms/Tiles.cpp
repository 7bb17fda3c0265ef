//===- Tiles.cpp - The pieces of a generic that blocks take ---------------===//

#include "norm/Dialect/Norm/Transforms/Tiles.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::norm;

OpFoldResult mlir::norm::createChunkSize(OpBuilder &builder, GenericOp op,
                                         const Axis &axis, OpFoldResult size) {
  SmallVector<int64_t> sizes = op.getStaticSizes();
  // Never 0: the number of chunks is a quotient by it.
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return builder.getIndexAttr(
        std::max<int64_t>(axis.getChunk(sizes, *constant), 1));
  int64_t granule = axis.getGranule(sizes);
  AffineExpr chunk =
      builder.getAffineSymbolExpr(0).ceilDiv(axis.split * granule) * granule;
  return affine::makeComposedFoldedAffineMax(
      builder, op.getLoc(),
      AffineMap::get(0, 1, {chunk, builder.getAffineConstantExpr(granule)},
                     op.getContext()),
      size);
}

SmallVector<Attribute> mlir::norm::getBlockMapping(MLIRContext *context,
                                                   unsigned rank) {
  SmallVector<Attribute> mapping;
  for (unsigned dim : llvm::reverse(llvm::seq(rank)))
    mapping.push_back(gpu::GPUBlockMappingAttr::get(
        context, static_cast<gpu::MappingId>(
                     llvm::to_underlying(gpu::MappingId::LinearDim0) + dim)));
  return mapping;
}

SmallVector<OpFoldResult> mlir::norm::project(GenericOp op, OpOperand &operand,
                                              ArrayRef<OpFoldResult> perDim) {
  return llvm::map_to_vector(op.getIndexingDims(operand),
                             [&](unsigned dim) { return perDim[dim]; });
}

Value mlir::norm::createSlice(OpBuilder &builder, GenericOp op,
                              OpOperand &operand,
                              ArrayRef<OpFoldResult> offsets,
                              ArrayRef<OpFoldResult> sizes,
                              ArrayRef<OpFoldResult> steps) {
  size_t rank = op.getIndexingDims(operand).size();
  if (!isa<TensorType>(operand.get().getType()))
    return operand.get();
  return tensor::ExtractSliceOp::create(
      builder, op.getLoc(), operand.get(), project(op, operand, offsets),
      project(op, operand, sizes),
      steps.empty() ? SmallVector<OpFoldResult>(rank, builder.getIndexAttr(1))
                    : project(op, operand, steps));
}
