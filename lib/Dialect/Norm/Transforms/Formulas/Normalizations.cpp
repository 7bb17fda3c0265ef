//===- Normalizations.cpp - The formulas of the normalizations ------------===//

#include "Formula.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

#include <cmath>

using namespace mlir;
using namespace mlir::norm;

namespace {
struct Standardized {
  Value result, mean, variance, rstd;
};
} // namespace

/// Folding the gain into rstd lets a group norm take that product once per
/// channel.
static Standardized standardize(Formula &formula, Value input, Value scale,
                                Value shift, ArrayRef<unsigned> reduced,
                                FloatAttr epsilon) {
  ValueRange moments = formula.reduce(ReduceKind::Moments, input, reduced);
  Value rstd = formula.rstd(moments[1], epsilon);
  Value centred = formula.sub(input, moments[0]);
  Value result =
      formula.add(formula.mul(centred, formula.mul(rstd, scale)), shift);
  return {result, moments[0], moments[1], rstd};
}

template <typename OpT>
static LogicalResult generalizeChannelNorm(OpT op, PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  IntegerAttr groups;
  if constexpr (std::is_same_v<OpT, GroupNormOp>)
    groups = op.getGroupsAttr();
  ChannelDims dims(formula, op.getInput(), op.getChannelAxisAttr(), groups);
  Value input = dims.readFull("the input", op.getInput());
  Value scale = dims.readPerChannel("scale", op.getScale());
  Value shift = dims.readPerChannel("shift", op.getShift());

  auto [result, mean, variance, rstd] = standardize(
      formula, input, scale, shift, dims.inner, op.getEpsilonAttr());
  if (op.getActivation() == Activation::SiLU)
    result = formula.divideByOnePlusExp(
        result, arith::NegFOp::create(formula.getBody(), result));
  formula.write(result, op.getResult(), dims.all);
  for (auto [value, statistic] :
       llvm::zip(std::array{mean, rstd}, op.getStatistics()))
    formula.write(value, statistic, dims.outer);

  SmallVector<Value> results = formula.create().getResults();
  results[0] = dims.collapseFull(results[0]);
  replaceWithCasts(rewriter, op, results);
  return success();
}

static LogicalResult generalizeLayerNorm(LayerNormOp op,
                                         PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxes());
  Value input = formula.read(op.getInput(), dims.all);
  Value scale = formula.read(op.getScale(), dims.inner);
  Value shift = formula.read(op.getShift(), dims.inner);

  auto [result, mean, variance, rstd] = standardize(
      formula, input, scale, shift, dims.inner, op.getEpsilonAttr());
  formula.write(result, op.getResult(), dims.all);
  for (auto [value, statistic] :
       llvm::zip(std::array{mean, op.getSaveVariance() ? variance : rstd},
                 op.getStatistics()))
    formula.write(value, statistic, dims.outer);
  return formula.replace();
}

static LogicalResult generalizeRMSNorm(RMSNormOp op,
                                       PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxes());
  Value input = formula.read(op.getInput(), dims.all);
  Value scale = formula.read(op.getScale(), dims.inner);
  Value shift = formula.read(op.getShift(), dims.inner);

  Value meanSquare = formula.mean(formula.mul(input, input), dims.inner);
  Value rstd = formula.rstd(meanSquare, op.getEpsilonAttr());
  formula.write(
      formula.add(formula.mul(formula.mul(input, rstd), scale), shift),
      op.getResult(), dims.all);
  for (Value statistic : op.getStatistics())
    formula.write(op.getSaveVariance() ? meanSquare : rstd, statistic,
                  dims.outer);
  return formula.replace();
}

static LogicalResult generalizeL2Norm(L2NormOp op, PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxes());
  Value input = formula.read(op.getInput(), dims.all);

  Value length = math::SqrtOp::create(
      formula.getBody(), formula.sum(formula.mul(input, input), dims.inner));
  Value divisor = formula.max(length, formula.constant(op.getEpsilonAttr()));
  formula.write(formula.mul(input, formula.reciprocal(divisor)), op.getResult(),
                dims.all);
  return formula.replace();
}

static LogicalResult generalizeLRN(LRNOp op, PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxisAttr().getInt());
  Value input = formula.read(op.getInput(), dims.all);

  Value squares = formula.window(formula.mul(input, input), dims.inner,
                                 op.getWindow()[0], op.getWindow()[1]);
  Value base = formula.mul(squares, formula.constant(op.getAlphaAttr()));
  base = formula.add(base, formula.constant(op.getBiasAttr()));
  Value gain = formula.pow(base, -op.getBetaAttr().getValueAsDouble());
  formula.write(formula.mul(input, gain), op.getResult(), dims.all);
  return formula.replace();
}

/// A product that rounds or overflows is taken after the largest element has
/// been subtracted, which costs a reduction.
template <typename OpT>
static Value readLogits(Formula &formula, OpT op, const SliceDims &dims) {
  Value input = formula.read(op.getInput(), dims.all);
  if (!op.getBeta())
    return input;
  double beta = op.getBeta()->convertToDouble();
  int exponent = 0;
  if (std::abs(std::frexp(beta, &exponent)) != 0.5 || exponent > 1) {
    if (beta < 0)
      input = arith::NegFOp::create(formula.getBody(), input);
    beta = std::abs(beta);
    // A slice that is all -inf must stay so.
    Value lowest = formula.constant(-getLargestValue(formula.getArithmetic()));
    Value largest = formula.reduce(ReduceKind::Max, input, dims.inner)[0];
    input = formula.sub(input, formula.max(largest, lowest));
  }
  // It must not fuse with the subtraction of its maximum: the largest element
  // would then differ from that maximum by its rounding error.
  return arith::MulFOp::create(formula.getBody(), input,
                               formula.constant(beta));
}

static LogicalResult generalizeSoftmax(SoftmaxOp op,
                                       PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxes());
  Value logit = readLogits(formula, op, dims);

  ValueRange reduced = formula.reduce(ReduceKind::ExpSum, logit, dims.inner);
  Value max = reduced[0], gain = formula.reciprocal(reduced[1]);
  if (op.getZeroMaskedRows()) {
    Value isMasked = formula.isZero(reduced[1]), zero = formula.constant(0);
    max = formula.select(isMasked, zero, max);
    gain = formula.select(isMasked, zero, gain);
  }
  formula.write(formula.mul(formula.exp(formula.sub(logit, max)), gain),
                op.getResult(), dims.all);
  return formula.replace();
}

static LogicalResult generalizeLogSoftmax(LogSoftmaxOp op,
                                          PatternRewriter &rewriter) {
  Formula formula(rewriter, op, op.getInput());
  SliceDims dims(formula, op.getInput(), op.getAxes());
  Value logit = readLogits(formula, op, dims);

  ValueRange reduced = formula.reduce(ReduceKind::ExpSum, logit, dims.inner);
  Value logSum = math::LogOp::create(formula.getBody(), reduced[1]);
  formula.write(formula.sub(formula.sub(logit, reduced[0]), logSum),
                op.getResult(), dims.all);
  return formula.replace();
}

void mlir::norm::populateNormalizationFormulas(RewritePatternSet &patterns) {
  patterns.add(generalizeChannelNorm<GroupNormOp>)
      .add(generalizeChannelNorm<InstanceNormOp>)
      .add(generalizeLayerNorm)
      .add(generalizeRMSNorm)
      .add(generalizeL2Norm)
      .add(generalizeLRN)
      .add(generalizeSoftmax)
      .add(generalizeLogSoftmax);
}
