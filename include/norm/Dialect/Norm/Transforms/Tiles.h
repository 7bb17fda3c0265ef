//===- Tiles.h - The pieces of a generic that blocks take -------*- C++ -*-===//

#ifndef NORM_DIALECT_NORM_TRANSFORMS_TILES_H
#define NORM_DIALECT_NORM_TRANSFORMS_TILES_H

#include "norm/Dialect/Norm/Transforms/Layout.h"

namespace mlir::norm {

/// As many as the GPU dialect can map to blocks.
constexpr int64_t kMaxTiledDims = 10;

/// The indices of the first dim of a split axis that each block takes.
OpFoldResult createChunkSize(OpBuilder &builder, GenericOp op, const Axis &axis,
                             OpFoldResult size);

/// The `mapping` of an `scf.forall` over blocks.
SmallVector<Attribute> getBlockMapping(MLIRContext *context, unsigned rank);

/// Picks, from a value for each dim of `op`, those for the axes of `operand`.
SmallVector<OpFoldResult> project(GenericOp op, OpOperand &operand,
                                  ArrayRef<OpFoldResult> perDim);

/// The part of `operand` that a tile of the dims of `op` touches. With no
/// `steps`, the tile takes adjacent indices.
Value createSlice(OpBuilder &builder, GenericOp op, OpOperand &operand,
                  ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                  ArrayRef<OpFoldResult> steps = {});

/// Gives `norm.generic` its `PartialReductionOpInterface`, which extends the
/// `TilingInterface` that it must have already.
void attachPartialReduction(MLIRContext &context);

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_TRANSFORMS_TILES_H
