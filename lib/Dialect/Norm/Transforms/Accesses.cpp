//===- Accesses.cpp - How each operand's vectors move ---------------------===//

#include "norm/Dialect/Norm/Transforms/Accesses.h"

using namespace mlir;
using namespace mlir::norm;

Placement Placement::get(GenericOp op, OpOperand &operand, Storage storage) {
  // A buffer gives each i1 a byte, where a vector packs them. A vector of
  // indices cannot be cast.
  Type element = getBodyType(operand.get().getType());
  if (element.isInteger(1) || element.isIndex())
    storage.denseRank = 0;
  return {op.getIndexingDims(operand), storage,
          getElementBytes(operand.get().getType()), op.isDpsInit(&operand),
          element};
}

/// Whether the elements of a vector are adjacent in memory.
static bool isAdjacent(const Layout &layout, const Placement &operand) {
  return layout.isContiguous(operand.indices) &&
         operand.storage.denseRank >= layout.getAxes().back().inVector.size();
}

/// Without peeling, the vector divides the strides of all the dense axes.
static bool hasAlignedRows(const Layout &layout, const Placement &operand) {
  const Layout::AxisLayout &last = layout.getAxes().back();
  size_t denseRank =
      std::min<size_t>(operand.storage.denseRank, operand.indices.size());
  return operand.getAlignedVector(last.vector) == last.vector &&
         (!last.peel || denseRank <= last.dims.size());
}

static bool isDense(const Placement &operand) {
  return operand.storage.denseRank >= operand.indices.size() &&
         operand.storage.alignment == Storage().alignment;
}

/// Whether the operand ends in the last axis and a dim that one thread unrolls.
static bool isInterleaved(const Layout &layout, const Placement &operand,
                          ArrayRef<BlockSize> sizes) {
  ArrayRef<unsigned> indices = operand.indices;
  const Layout::AxisLayout &last = layout.getAxes().back();
  return !operand.isOutput && !last.peel && isDense(operand) &&
         indices.drop_back().take_back(last.dims.size()) ==
             ArrayRef(last.dims) &&
         llvm::any_of(layout.getAxes(), [&](const Layout::AxisLayout &axis) {
           const BlockSize &size = sizes[indices.back()];
           return ArrayRef(axis.dims) == indices.take_back() &&
                  axis.getWorkers() == 1 && size.isWhole &&
                  size.bound == axis.unroll;
         });
}

RelayShape::RelayShape(const Placement &operand, ArrayRef<BlockSize> sizes)
    : vector(Chip::kVectorBytes / operand.elementBytes) {
  ArrayRef<unsigned> indices = operand.indices;
  if (indices.size() > 1 && operand.storage.denseRank > 1 &&
      sizes[indices.back()].isWhole)
    runRank = 2;
  for (unsigned dim : indices.drop_back(runRank))
    runs *= sizes[dim].bound;
  for (unsigned dim : indices.take_back(runRank))
    length *= sizes[dim].bound;
}

/// Relays each full-size operand but those that move well as they are.
static void addRelays(const Layout &layout, ArrayRef<Placement> operands,
                      size_t numDims, MutableArrayRef<Access> kinds) {
  auto isFull = [&](const Placement &operand) {
    return operand.indices.size() == numDims;
  };
  int64_t widest = 1;
  for (const Placement &operand : llvm::make_filter_range(operands, isFull))
    widest = std::max(widest, operand.elementBytes);
  bool isNarrow = layout.getAxes().back().vector * widest < Chip::kVectorBytes;
  for (auto [operand, kind] : llvm::zip_equal(operands, kinds))
    if (isFull(operand) && operand.storage.denseRank > 0 &&
        (isNarrow || kind != Access::Whole))
      kind = Access::Relayed;
}

Accesses::Accesses(const Layout &layout, ArrayRef<Placement> operands,
                   ArrayRef<BlockSize> sizes) {
  auto isVector = [&](const Placement &operand) {
    return layout.getWidth(DimSet(operand.indices)) > 1;
  };
  // On a tie the last wins. It is an output, and only loads can be shifted.
  if (layout.hasEdges())
    for (auto [number, operand] : llvm::enumerate(operands))
      if (isVector(operand) && isAdjacent(layout, operand) &&
          (!leader ||
           operand.indices.size() >= operands[*leader].indices.size()))
        leader = number;
  if (leader && hasAlignedRows(layout, operands[*leader]))
    leader.reset();

  auto classify = [&](const Placement &operand) {
    if (!isVector(operand))
      return Access::Whole;
    if (!isAdjacent(layout, operand))
      return isInterleaved(layout, operand, sizes) ? Access::Interleaved
                                                   : Access::Elements;
    // The rows of a split's partial results are packed, and so start anywhere.
    if (layout.keepsEdges() && operand.isOutput &&
        operand.indices.size() < sizes.size())
      return Access::Elements;
    bool isAligned = hasAlignedRows(layout, operand);
    if (!leader)
      return isAligned ? Access::Whole : Access::Elements;
    const Placement &peeled = operands[*leader];
    if (&operand == &peeled || (operand.indices == peeled.indices &&
                                isDense(operand) && isDense(peeled)))
      return Access::Whole;
    // A shift works on whole words.
    int64_t bytes = layout.getAxes().back().vector * operand.elementBytes;
    return isAligned && !operand.isOutput && bytes % sizeof(int32_t) == 0
               ? Access::Shifted
               : Access::Elements;
  };
  llvm::append_range(kinds, llvm::map_range(operands, classify));
  if (layout.relays())
    addRelays(layout, operands, sizes.size(), kinds);
  SmallVector<unsigned> spare;
  for (auto [number, kind, operand] : llvm::enumerate(kinds, operands)) {
    if (kind != Access::Relayed)
      continue;
    RelayShape &shape =
        relays.emplace_back(number, RelayShape(operand, sizes)).second;
    if (!isDense(operand))
      continue;
    unsigned *twin = llvm::find_if(spare, [&, &own = operand](unsigned input) {
      return operands[input].indices == own.indices &&
             operands[input].elementType == own.elementType;
    });
    if (!operand.isOutput) {
      spare.push_back(number);
    } else if (twin != spare.end()) {
      shape.heirOf = *twin;
      spare.erase(twin);
    }
  }
}
