//===- GeneralizeElementwise.cpp - Take in the neighbours of norms --------===//
//
// The dialect has no elementwise ops of its own. This pass rewrites upstream's
// as generics with no reduction, so that fusion has one kind of op to join.
//
// Expects: named ops are generalized.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMGENERALIZEELEMENTWISEPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

static bool isScalar(Type type) { return type.isSignlessIntOrIndexOrFloat(); }

static bool isTensorOfScalars(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && !tensor.getEncoding() && isScalar(getBodyType(type)) &&
         tensor.getRank() < GenericOp::kMaxDims;
}

/// The scalar that a constant tensor is filled with, or null.
static TypedAttr getSplatValue(Operation *op) {
  SplatElementsAttr splat;
  if (!matchPattern(op, m_Constant(&splat)))
    return {};
  if (auto integer = dyn_cast<IntegerAttr>(splat.getSplatValue<Attribute>()))
    return IntegerAttr::get(getBodyType(splat.getType()), integer.getValue());
  return splat.getSplatValue<TypedAttr>();
}

/// Front ends broadcast an axis of size 1 by indexing it with 0.
static bool isIndexedByDims(linalg::LinalgOp op, OpOperand &operand) {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  return map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
         llvm::all_of_zip(map.getResults(), op.getShape(&operand),
                          [](AffineExpr index, int64_t size) {
                            return isa<AffineDimExpr>(index) || size == 1;
                          });
}

static bool isElementwise(linalg::LinalgOp op) {
  return op.hasPureTensorSemantics() && op.isAllParallelLoops() &&
         llvm::all_of(op->getOpOperands(),
                      [&](OpOperand &operand) {
                        return isIndexedByDims(op, operand);
                      }) &&
         llvm::all_of(op.getDpsInitsMutable(),
                      [&](OpOperand &init) {
                        return op.getMatchingIndexingMap(&init).isPermutation();
                      }) &&
         llvm::all_of(op.getBlock()->without_terminator(), isScalarArithmetic);
}

static bool isElementwise(Operation *op) {
  if (op->getNumResults() == 0 ||
      !llvm::all_of(op->getResultTypes(), isTensorOfScalars) ||
      !llvm::all_of(op->getOperandTypes(), [](Type type) {
        return isScalar(type) || isTensorOfScalars(type);
      }))
    return false;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return isElementwise(structured);
  return isa<tensor::BitcastOp, tensor::SplatOp>(op) || getSplatValue(op) ||
         (isArithOrMath(*op) && op->hasTrait<OpTrait::Elementwise>());
}

static GenericOp generalize(OpBuilder &builder, linalg::LinalgOp op) {
  auto getDims = [&](OpOperand &operand) {
    DimList dims;
    for (AffineExpr index : op.getMatchingIndexingMap(&operand).getResults())
      if (auto dim = dyn_cast<AffineDimExpr>(index))
        dims.push_back(dim.getPosition());
    return dims;
  };
  auto dropUnitAxes = [&](OpOperand &operand) {
    auto isKept =
        llvm::map_to_vector(op.getMatchingIndexingMap(&operand).getResults(),
                            llvm::IsaPred<AffineDimExpr>);
    return isKept.empty() ? operand.get()
                          : collapseTensor(builder, op.getLoc(), operand.get(),
                                           groupUnitAxes(isKept));
  };
  GenericBuilder generic(builder, op.getLoc());
  OpOperand &firstInit = *op.getDpsInitOperand(0);
  for (OpFoldResult size : applyPermutationMap<OpFoldResult>(
           inversePermutation(op.getMatchingIndexingMap(&firstInit)),
           tensor::getMixedSizes(builder, op.getLoc(), firstInit.get())))
    generic.addDim("d", size);

  IRMapping mapping;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    mapping.map(op.getMatchingBlockArgument(operand),
                generic.addInput(dropUnitAxes(*operand), getDims(*operand)));
  for (Operation &inner : *op.getBlock()) {
    for (Value operand : inner.getOperands())
      if (!mapping.contains(operand))
        mapping.map(operand, generic.addInput(operand, {}));
    if (&inner != op.getBlock()->getTerminator())
      generic.getBody().clone(inner, mapping);
  }
  for (OpOperand &init : op.getDpsInitsMutable())
    generic.addOutput(mapping.lookup(op.getMatchingYieldValue(&init)->get()),
                      getElementTypeOrSelf(init.get()), getDims(init));
  return generic.create();
}

/// What `op` does to one element of each operand.
static SmallVector<Value> createScalarOp(ImplicitLocOpBuilder &body,
                                         Operation *op, ValueRange elements) {
  auto types = llvm::map_to_vector(op->getResultTypes(), getBodyType);
  if (TypedAttr value = getSplatValue(op))
    return {arith::ConstantOp::create(body, value)};
  if (isa<tensor::BitcastOp, tensor::SplatOp>(op))
    return {elements[0].getType() == types[0]
                ? elements[0]
                : arith::BitcastOp::create(body, types[0], elements[0])};
  return clone(body, op, types, elements)->getResults();
}

static GenericOp generalize(OpBuilder &builder, Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return generalize(builder, structured);

  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  auto splat = dyn_cast<tensor::SplatOp>(op);
  SmallVector<Value> dynamicSizes;
  if (splat)
    dynamicSizes = splat.getDynamicSizes();
  for (int64_t axis : llvm::seq(type.getRank()))
    if (!splat && type.isDynamicDim(axis))
      // The last operand is never the scalar condition of a select.
      dynamicSizes.push_back(tensor::DimOp::create(
          builder, op->getLoc(), op->getOperands().back(), axis));

  GenericBuilder generic(builder, op->getLoc());
  DimList dims;
  for (OpFoldResult size :
       getMixedValues(type.getShape(), dynamicSizes, builder))
    dims.push_back(generic.addDim("d", size));
  auto elements = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return generic.addInput(operand,
                            isScalar(operand.getType()) ? DimList() : dims);
  });
  for (auto [element, result] : llvm::zip_equal(
           createScalarOp(generic.getBody(), op, elements), op->getResults()))
    generic.addOutput(element, getElementTypeOrSelf(result), dims);
  return generic.create();
}

/// The generics, and the ops that chains of elementwise ops join to them.
static SetVector<Operation *> findConnected(func::FuncOp function) {
  SetVector<Operation *> connected;
  function.walk([&](GenericOp op) { connected.insert(op); });
  auto visit = [&](Operation *op) {
    if (op &&
        (isReshape(op) || isa<tensor::ExtractSliceOp>(op) || isElementwise(op)))
      connected.insert(op);
  };
  size_t next = 0;
  while (next < connected.size()) {
    Operation *op = connected[next++];
    for (Value operand : op->getOperands())
      visit(operand.getDefiningOp());
    // Sharing a constant does not make two ops neighbours.
    if (!getSplatValue(op))
      llvm::for_each(op->getUsers(), visit);
  }
  return connected;
}

/// No generic fuses through a slice, so this is cheaper left as a view.
static bool isSlicedTranspose(Operation *op) {
  return isa<linalg::TransposeOp>(op) &&
         llvm::any_of(op->getUsers(), llvm::IsaPred<tensor::ExtractSliceOp>);
}

namespace {
struct GeneralizeElementwise
    : norm::impl::NormGeneralizeElementwisePassBase<GeneralizeElementwise> {
  using Base::Base;

  void runOnOperation() override {
    SetVector<Operation *> connected = findConnected(getOperation());
    SmallVector<Operation *> taken;
    getOperation().walk([&](Operation *op) {
      if ((unconnected || connected.contains(op)) && isElementwise(op) &&
          !isSlicedTranspose(op))
        taken.push_back(op);
    });

    IRRewriter rewriter(&getContext());
    for (Operation *op : taken) {
      rewriter.setInsertionPoint(op);
      replaceWithCasts(rewriter, op, generalize(rewriter, op).getResults());
    }
    if (failed(resolveSizes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
