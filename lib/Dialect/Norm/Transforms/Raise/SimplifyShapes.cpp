//===- SimplifyShapes.cpp - Undo caution about dynamic sizes --------------===//

#include "Gathers.h"
#include "SymbolicSize.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMSIMPLIFYSHAPESPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

namespace {
/// Erases nothing that the analysis may have seen: what it replaces is left
/// dead.
class ShapeSimplifier {
public:
  ShapeSimplifier(MLIRContext *context, bool takesAllReshapes)
      : builder(context), takesAllReshapes(takesAllReshapes) {}

  void simplify(Operation *op) {
    builder.setInsertionPoint(op);
    TypeSwitch<Operation *>(op)
        .Case([&](tensor::EmptyOp empty) {
          restate(empty.getDynamicSizesMutable());
        })
        .Case([&](tensor::ExpandShapeOp expand) {
          restate(expand.getOutputShapeMutable());
        })
        .Case<cf::AssertOp, linalg::GenericOp, scf::IfOp,
              tensor::FromElementsOp, tensor::ReshapeOp>(
            [&](auto known) { rewrite(known); });
  }

private:
  OpFoldResult restate(Value integer) {
    SymbolicSize size = sizes.getValue(integer);
    if (!size.isOfAxes() || size.factor < 0)
      size = {1, {{integer, SymbolicSize::kNoAxis}}};
    return size.create(builder, integer.getLoc());
  }

  void restate(MutableOperandRange operands) {
    for (OpOperand &operand : operands)
      if (Operation *source = operand.get().getDefiningOp();
          source && isa<arith::ArithDialect>(source->getDialect()))
        operand.set(getValueOrCreateConstantIndexOp(builder, source->getLoc(),
                                                    restate(operand.get())));
  }

  void rewrite(cf::AssertOp op) {
    if (sizes.decide(op.getArg()) == true)
      op.erase();
  }

  /// A size that has become a float, on its way to being a divisor.
  void rewrite(tensor::FromElementsOp op) {
    if (op.getType().getRank() == 0 &&
        isa<FloatType>(op.getType().getElementType()))
      op->replaceAllUsesWith(tensor::SplatOp::create(
          builder, op.getLoc(), op.getElements()[0], op.getType()));
  }

  void rewrite(tensor::ReshapeOp op) {
    auto shape = op.getShape().getDefiningOp<tensor::FromElementsOp>();
    auto from = dyn_cast<RankedTensorType>(op.getSource().getType());
    auto to = dyn_cast<RankedTensorType>(op.getType());
    if (!shape || !from || !to || from.getEncoding() || to.getEncoding())
      return;
    // Upstream's expand-strided-metadata crashes on what these would become.
    if (to.getNumDynamicDims() > 1 && !takesAllReshapes)
      return;
    SmallVector<OpFoldResult> wanted;
    for (auto [size, element] :
         llvm::zip_equal(to.getShape(), shape.getElements()))
      wanted.push_back(ShapedType::isStatic(size) ? builder.getIndexAttr(size)
                                                  : restate(element));
    replaceByReshape(op, op.getSource(), wanted);
  }

  void replaceByReshape(Operation *op, Value source,
                        ArrayRef<OpFoldResult> wanted) {
    auto groupAll = [](Value tensor) {
      return llvm::to_vector<2>(
          llvm::seq(cast<ShapedType>(tensor.getType()).getRank()));
    };
    Location loc = op->getLoc();
    Value result = op->getResult(0);
    if (groupAll(source).empty() || wanted.empty())
      return;
    Value flat = collapseTensor(builder, loc, source, groupAll(source));
    result.replaceAllUsesWith(
        castTensor(builder, loc,
                   expandTensor(builder, loc, flat, groupAll(result), wanted),
                   result.getType()));
  }

  /// Whether `condition` is `size == 1`.
  bool testsForOne(Value condition, const SymbolicSize &size) {
    auto test = condition.getDefiningOp<arith::CmpIOp>();
    return test && test.getPredicate() == arith::CmpIPredicate::eq &&
           sizes.getValue(test.getRhs()).is(1) &&
           sizes.getValue(test.getLhs()) == size;
  }

  /// TOSA broadcasts an axis if it turns out to have size 1, even to that size.
  void rewrite(scf::IfOp op) {
    if (op.getNumResults() != 1 || !llvm::hasSingleElement(*op.elseBlock()) ||
        !isMemoryEffectFree(op))
      return;
    Value source = op.elseYield().getOperand(0);
    auto copy = op.thenYield().getOperand(0).getDefiningOp<linalg::GenericOp>();
    if (!copy || !copy.isSingleInputOutput() || !copy.isSingleYieldOp() ||
        copy.getInputs()[0] != source ||
        !copy.getIndexingMapsArray()[1].isIdentity())
      return;
    AffineMap map = copy.getIndexingMapsArray()[0];
    for (auto [number, index] : llvm::enumerate(map.getResults())) {
      auto axis = static_cast<int64_t>(number);
      SymbolicSize size = sizes.getSize(source, axis);
      bool isOne = size.is(1) || testsForOne(op.getCondition(), size);
      if (!(size == sizes.getSize(copy.getResult(0), axis)) ||
          !(index == builder.getAffineDimExpr(number) || (isOne && index == 0)))
        return;
    }
    op.replaceAllUsesWith(ValueRange(source));
  }

  /// The loop that `index` follows along all of an axis, or 0 for an axis of
  /// size 1. Null if it is neither.
  AffineExpr findLoop(linalg::GenericOp op, Value index,
                      const SymbolicSize &size) {
    if (size.is(1) && isZeroInteger(index))
      return builder.getAffineConstantExpr(0);
    if (auto select = index.getDefiningOp<arith::SelectOp>();
        select && testsForOne(select.getCondition(), size) &&
        isZeroInteger(select.getTrueValue()))
      index = select.getFalseValue();
    auto loop = index.getDefiningOp<linalg::IndexOp>();
    if (!loop || loop->getParentOp() != op ||
        !(sizes.getSize(op.getOutputs()[0],
                        static_cast<int64_t>(loop.getDim())) == size))
      return {};
    return builder.getAffineDimExpr(loop.getDim());
  }

  void rewrite(linalg::GenericOp op) {
    if (Value source = findReshapedSource(op))
      return replaceByReshape(
          op, source,
          tensor::getMixedSizes(builder, op.getLoc(), op.getResult(0)));
    rewriteBroadcast(op);
  }

  /// StableHLO's dynamic broadcast becomes a generic that extracts elements.
  void rewriteBroadcast(linalg::GenericOp op) {
    if (op.getNumResults() != 1 || op->getNumOperands() != 1)
      return;
    auto extract =
        op.getBody()->back().getOperand(0).getDefiningOp<tensor::ExtractOp>();
    if (!extract || !op.getIndexingMapsArray()[0].isIdentity() ||
        extract.getTensor().getParentBlock() == op.getBody() ||
        !isMemoryEffectFree(op))
      return;
    SmallVector<AffineExpr> indices;
    for (auto [axis, index] : llvm::enumerate(extract.getIndices()))
      if (!indices.emplace_back(findLoop(
              op, index,
              sizes.getSize(extract.getTensor(), static_cast<int64_t>(axis)))))
        return;
    AffineMap maps[] = {
        AffineMap::get(op.getNumLoops(), 0, indices, op.getContext()),
        op.getIndexingMapsArray()[0]};
    op->replaceAllUsesWith(linalg::GenericOp::create(
        builder, op.getLoc(), op.getResultTypes(),
        ValueRange(extract.getTensor()), op.getOutputs(), maps,
        op.getIteratorTypesArray(),
        [](OpBuilder &body, Location loc, ValueRange elements) {
          linalg::YieldOp::create(body, loc, elements[0]);
        }));
  }

  OpBuilder builder;
  bool takesAllReshapes;
  SizeAnalysis sizes;
};

struct SimplifyShapes : norm::impl::NormSimplifyShapesPassBase<SimplifyShapes> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(simplifyShapes(getOperation(), allReshapes)))
      signalPassFailure();
  }
};
} // namespace

LogicalResult mlir::norm::simplifyShapes(Operation *function,
                                         bool takesAllReshapes) {
  ShapeSimplifier simplifier(function->getContext(), takesAllReshapes);
  function->walk([&](Operation *op) { simplifier.simplify(op); });
  return resolveSizes(function);
}
