//===- Reductions.cpp - The formulas of the ops that remove axes ----------===//

#include "Formula.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

/// Creates the generic in place of `op`, and puts `axes` back with size 1 if
/// the op keeps them.
template <typename OpT>
static LogicalResult replaceReduction(Formula &formula, OpT op,
                                      ArrayRef<int64_t> axes) {
  if (!op.getKeepDims())
    return formula.replace();
  RewriterBase &rewriter = formula.getRewriter();
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(rewriter, op.getLoc(), op.getInput());
  SmallVector<bool> kept(sizes.size(), true);
  for (int64_t axis : axes) {
    sizes[axis] = rewriter.getIndexAttr(1);
    kept[axis] = false;
  }
  Value reduced = formula.create().getResult(0);
  replaceWithCasts(
      rewriter, op,
      expandTensor(rewriter, op.getLoc(), reduced, groupUnitAxes(kept), sizes));
  return success();
}

template <typename OpT>
static Type getAccumulator(OpT op) {
  return op.getAccumulator().value_or(
      getArithmeticType({op.getInput(), op.getResult()}));
}

template <typename OpT>
static LogicalResult generalizeReduction(OpT op, PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxes());
  Value input = formula.readAs(getAccumulator(op), op.getInput(), dims.all);
  Value result = formula.sum(input, dims.inner);
  // A `mean` reduction multiplies by a reciprocal, and would miss exact ties.
  if constexpr (std::is_same_v<OpT, MeanOp>) {
    Value count =
        formula.addProduct(llvm::map_to_vector(op.getAxes(), [&](int64_t axis) {
          return tensor::getMixedSize(rewriter, op.getLoc(), op.getInput(),
                                      axis);
        }));
    result = formula.div(result, formula.convert(count, result.getType()));
  }
  formula.write(result, op.getResult(), dims.outer);
  return replaceReduction(formula, op, op.getAxes());
}

/// Checks at run time what the verifier does for a static size.
static void assertPositionsFit(OpBuilder &outer, ArgMaxOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), outer);
  int64_t axis = op.getAxisAttr().getInt();
  Value size = tensor::DimOp::create(builder, op.getInput(), axis);
  auto expect = [&](arith::CmpIPredicate predicate, int64_t bound,
                    const Twine &expectation) {
    Value holds =
        arith::CmpIOp::create(builder, predicate, size,
                              arith::ConstantIndexOp::create(builder, bound));
    cf::AssertOp::create(
        builder, holds,
        ("expected axis " + Twine(axis) + " of argmax to " + expectation)
            .str());
  };
  expect(arith::CmpIPredicate::sgt, 0, "have an element");
  if (op.getType().getElementType().isInteger(32))
    expect(arith::CmpIPredicate::sle, llvm::maxIntN(32),
           "have positions that fit i32");
}

static LogicalResult generalizeArgMax(ArgMaxOp op, PatternRewriter &rewriter) {
  assertPositionsFit(rewriter, op);
  // f32 cannot tell all 32-bit integers apart.
  bool isWide = getElementTypeOrSelf(op.getInput()).isInteger(32);
  Formula formula(rewriter, op,
                  isWide ? rewriter.getF64Type()
                         : getArithmeticType({op.getInput()}));
  int64_t axis = op.getAxisAttr().getInt();
  SliceDims dims(formula, op.getInput(), axis);
  Value input = formula.read(op.getInput(), dims.all);

  Value position = formula.reduce(ReduceKind::ArgMax, input, dims.inner)[1];
  Type type = op.getType().getElementType();
  if (type != position.getType())
    position = arith::TruncIOp::create(formula.getBody(), type, position);
  formula.addOutput(position, type, dims.outer);
  return replaceReduction(formula, op, axis);
}

static LogicalResult generalizeBatchedReduce(BatchedReduceOp op,
                                             PatternRewriter &rewriter) {
  Type accumulator = getAccumulator(op);
  Type scaling =
      accumulator.isF64()
          ? accumulator
          : getArithmeticType({op.getInput(), op.getAlpha(), op.getAddend(),
                               op.getBeta(), op.getResult()});
  Formula formula(rewriter, op, scaling);
  SliceDims dims(formula, op.getInput(), op.getAxisAttr().getInt());
  Value result = formula.sum(
      formula.readAs(accumulator, op.getInput(), dims.all), dims.inner);

  // With nothing to scale, a sum of integers stays exact.
  if (op.getAlpha() || op.getAddend()) {
    result = formula.convert(result, scaling);
    result = formula.mul(result, formula.read(op.getAlpha()));
    Value addend = formula.read(op.getAddend(), dims.outer);
    if (Value beta = formula.read(op.getBeta())) {
      Value isUnused = formula.isZero(beta);
      Value scaled = formula.mul(addend, beta);
      addend = formula.select(isUnused, formula.constant(0), scaled);
    }
    result = formula.add(result, addend);
  }
  formula.write(result, op.getResult(), dims.outer);
  return formula.replace();
}

void mlir::norm::populateReductionFormulas(RewritePatternSet &patterns) {
  patterns.add(generalizeReduction<SumOp>)
      .add(generalizeReduction<MeanOp>)
      .add(generalizeArgMax)
      .add(generalizeBatchedReduce);
}
