//===- Gathers.cpp - Gathers that are reshapes ----------------------------===//

#include "Gathers.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "norm/Dialect/Norm/IR/Norm.h"

using namespace mlir;
using namespace mlir::norm;

static DenseElementsAttr readIndices(Value tensor) {
  Attribute constant;
  if (!matchPattern(tensor, m_Constant(&constant)))
    return {};
  auto resource = dyn_cast<DenseResourceElementsAttr>(constant);
  if (!resource)
    return dyn_cast<DenseElementsAttr>(constant);
  bool isSplat = false;
  if (!resource.getElementType().isInteger(64) ||
      !DenseElementsAttr::isValidRawBuffer(resource.getType(),
                                           resource.getData(), isSplat))
    return {};
  return DenseElementsAttr::getFromRawBuffer(resource.getType(),
                                             resource.getData());
}

/// The offset that `extract` reads, given the arguments of its block in
/// `known`.
static std::optional<int64_t> foldOffset(tensor::ExtractOp extract,
                                         DenseMap<Value, Attribute> &known) {
  auto get = [&](Value value) {
    Attribute constant = known.lookup(value);
    if (!constant)
      matchPattern(value, m_Constant(&constant));
    return constant;
  };
  for (Operation &inner :
       llvm::make_range(extract->getBlock()->begin(), extract->getIterator())) {
    SmallVector<OpFoldResult, 1> results;
    if (!isScalarArithmetic(inner) ||
        failed(
            inner.fold(llvm::map_to_vector(inner.getOperands(), get), results)))
      return std::nullopt;
    for (auto [result, folded] : llvm::zip(inner.getResults(), results))
      known[result] = isa<Value>(folded) ? get(cast<Value>(folded))
                                         : cast<Attribute>(folded);
  }
  int64_t offset = 0;
  for (auto [index, size] : llvm::zip_equal(
           extract.getIndices(), extract.getTensor().getType().getShape())) {
    auto position = dyn_cast_if_present<IntegerAttr>(get(index));
    if (!position || position.getInt() < 0 || position.getInt() >= size)
      return std::nullopt;
    offset = offset * size + position.getInt();
  }
  return offset;
}

/// An axis of size 1 may be indexed by 0.
static bool isReadInOrder(linalg::GenericOp op, OpOperand &operand) {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  ArrayRef<int64_t> shape = op.getShape(&operand);
  return shape == op.getShape(op.getDpsInitOperand(0)) &&
         map.getNumDims() == shape.size() &&
         llvm::all_of(llvm::seq(map.getNumResults()), [&](unsigned axis) {
           AffineExpr index = map.getResult(axis);
           return index == getAffineDimExpr(axis, op.getContext()) ||
                  (index == 0 && shape[axis] == 1);
         });
}

Value mlir::norm::findReshapedSource(linalg::GenericOp op) {
  constexpr int64_t kMostElements = 1 << 18;
  if (op.getNumResults() != 1 || op.getInputs().empty() ||
      !llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
        return isReadInOrder(op, operand);
      }))
    return {};
  auto extract =
      op.getBody()->back().getOperand(0).getDefiningOp<tensor::ExtractOp>();
  auto type = cast<RankedTensorType>(op.getType(0));
  if (!extract || extract->getParentOp() != op ||
      extract.getTensor().getParentBlock() == op.getBody() ||
      !type.hasStaticShape() ||
      !extract.getTensor().getType().hasStaticShape() ||
      extract.getTensor().getType().getNumElements() != type.getNumElements() ||
      type.getNumElements() > kMostElements)
    return {};
  auto indices = llvm::map_to_vector(op.getInputs(), readIndices);
  if (llvm::is_contained(indices, nullptr))
    return {};

  DenseMap<Value, Attribute> known;
  for (int64_t element : llvm::seq(type.getNumElements())) {
    known.clear();
    for (auto [argument, values] : llvm::zip(op.getRegionInputArgs(), indices))
      known[argument] = values.getValues<Attribute>()[element];
    if (foldOffset(extract, known) != element)
      return {};
  }
  return extract.getTensor();
}
