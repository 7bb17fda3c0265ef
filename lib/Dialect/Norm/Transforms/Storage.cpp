//===- Storage.cpp - How an operand lies in memory ------------------------===//

#include "norm/Dialect/Norm/Transforms/Storage.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "norm/Dialect/Norm/Transforms/Geometry.h"

#include <numeric>

using namespace mlir;
using namespace mlir::norm;

unsigned Geometry::getDenseRank() const {
  return llvm::find_if_not(llvm::reverse(axes),
                           [](const Axis &axis) { return axis.isPacked; }) -
         axes.rbegin();
}

int64_t Geometry::getVectorElements() const {
  return Chip::kVectorBytes /
         std::gcd(Chip::kVectorBytes, getElementBytes(root.getType()));
}

SmallVector<AffineExpr> Geometry::getUnaligned() const {
  SmallVector<AffineExpr> steps = {offset};
  for (size_t axis = 0; axis + std::max(getDenseRank(), 1U) < axes.size();
       ++axis)
    steps.push_back(axes[axis].stride);
  llvm::erase_if(steps, [&](AffineExpr step) {
    return isa<AffineConstantExpr>(step) ||
           step.getLargestKnownDivisor() % getVectorElements() == 0;
  });
  return steps;
}

Storage Geometry::getStorage(bool isAligned) const {
  Storage storage;
  if (plain)
    return storage;
  SmallVector<AffineExpr> tested;
  if (isAligned)
    tested = getUnaligned();
  auto divide = [&](AffineExpr step) {
    storage.alignment =
        std::gcd(storage.alignment, llvm::is_contained(tested, step)
                                        ? getVectorElements()
                                        : step.getLargestKnownDivisor());
  };
  divide(offset);
  for (const Axis &axis : ArrayRef(axes).drop_back(getDenseRank())) {
    storage.denseRank = getDenseRank();
    divide(axis.stride);
  }
  return storage;
}

Storage mlir::norm::getStorage(OpOperand &operand, bool isAligned) {
  Value tensor = operand.get();
  if (!isa<RankedTensorType>(tensor.getType()))
    return {};
  auto tile = tensor.getDefiningOp<tensor::ExtractSliceOp>();
  if (!tile || isView(tile))
    return Geometry::ofOperand(operand).getStorage(isAligned);

  // A block's tile has the storage of the whole.
  tensor = tile.getSource();
  if (auto shared = dyn_cast<BlockArgument>(tensor))
    if (auto loop = dyn_cast<scf::ForallOp>(shared.getOwner()->getParentOp()))
      tensor = loop.getTiedOpResult(loop.getTiedOpOperand(shared));
  return Geometry::ofTensor(tensor).getStorage(isAligned);
}
