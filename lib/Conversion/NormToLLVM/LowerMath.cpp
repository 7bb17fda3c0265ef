//===- LowerMath.cpp - Math with no device library ------------------------===//
//
// Upstream's GPU conversions turn most math, even `absf`, into calls to
// libdevice or ocml, and they reject the `llvm.intr` ops that would do instead.
// They leave `llvm.call_intrinsic` alone, so this pass writes that.
//
// Expects: kernels in the GPU dialect.
// Ensures: nothing in them would become a library call.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMLOWERMATHPASS
#include "norm/Conversion/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

namespace {
/// The instructions that approximate functions of one f32.
struct Approximations {
  StringRef rsqrt, exp2, reciprocal;
  bool rsqrtTakesSubnormals;
};
constexpr Approximations kNVIDIA = {"llvm.nvvm.rsqrt.approx.f",
                                    "llvm.nvvm.ex2.approx.ftz",
                                    "llvm.nvvm.rcp.approx.ftz.f", true};
constexpr Approximations kAMD = {"llvm.amdgcn.rsq", "llvm.amdgcn.exp2",
                                 "llvm.amdgcn.rcp", false};
} // namespace

static Type getElementType(Operation *op) {
  return getElementTypeOrSelf(op->getResult(0));
}

static bool needsLowering(Operation *op) {
  return isa<arith::MaxNumFOp, arith::MinNumFOp, arith::RemFOp,
             arith::ScalingExtFOp, arith::ScalingTruncFOp>(op) ||
         isa_and_nonnull<math::MathDialect>(op->getDialect());
}

static Value callIntrinsic(OpBuilder &builder, Location loc, const Twine &name,
                           ValueRange operands) {
  return LLVM::CallIntrinsicOp::create(builder, loc, operands[0].getType(),
                                       builder.getStringAttr(name), operands)
      .getResult(0);
}

static Value callOnEachElement(OpBuilder &builder, Location loc, StringRef name,
                               Value operand) {
  auto type = dyn_cast<VectorType>(operand.getType());
  if (!type)
    return callIntrinsic(builder, loc, name, operand);
  SmallVector<Value> elements;
  for (Value element :
       vector::ToElementsOp::create(builder, loc, operand).getElements())
    elements.push_back(callIntrinsic(builder, loc, name, element));
  return vector::FromElementsOp::create(builder, loc, type, elements);
}

static LogicalResult lowerAbsI(math::AbsIOp op, PatternRewriter &rewriter) {
  Value zero = arith::ConstantOp::create(rewriter, op.getLoc(),
                                         rewriter.getZeroAttr(op.getType()));
  rewriter.replaceOpWithNewOp<arith::MaxSIOp>(
      op, op.getOperand(),
      arith::SubIOp::create(rewriter, op.getLoc(), zero, op.getOperand()));
  return success();
}

/// Each class of float is a comparison of the magnitude with infinity.
template <typename OpT, arith::CmpFPredicate Predicate>
static LogicalResult lowerClassTest(OpT op, PatternRewriter &rewriter) {
  Type type = op.getOperand().getType();
  APFloat infinity = APFloat::getInf(
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics());
  Value magnitude =
      math::AbsFOp::create(rewriter, op.getLoc(), op.getOperand());
  rewriter.replaceOpWithNewOp<arith::CmpFOp>(
      op, Predicate, magnitude,
      createScalarOrSplatConstant(rewriter, op.getLoc(), type, infinity));
  return success();
}

/// With any mode spelt out, even the default, the op would become a constrained
/// intrinsic. One backend ignores its mode, and the other aborts.
static LogicalResult dropDefaultRounding(arith::TruncFOp op,
                                         PatternRewriter &rewriter) {
  if (op.getRoundingmode() != arith::RoundingMode::to_nearest_even)
    return failure();
  rewriter.modifyOpInPlace(op, [&] { op.removeRoundingmodeAttr(); });
  return success();
}

/// What a backend fuses depends on where masks put their branches, and so on
/// the number of rows.
static LogicalResult contractProducts(Operation *root) {
  RewritePatternSet patterns(root->getContext());
  populateUpliftToFMAPatterns(patterns);
  if (failed(applyPatternsGreedily(root, std::move(patterns))))
    return failure();
  root->walk([](arith::ArithFastMathInterface op) {
    if (arith::FastMathFlagsAttr flags = op.getFastMathFlagsAttr())
      op->setAttr(op.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(op.getContext(),
                                                flags.getValue() &
                                                    arith::FastMathFlags::afn));
  });
  return success();
}

static LogicalResult verifyIsLowered(Operation *op) {
  if (auto truncation = dyn_cast<arith::TruncFOp>(op);
      truncation && truncation.getRoundingmode())
    return emitError(op->getLoc())
           << "kernels round only to nearest even, not "
           << stringifyEnum(*truncation.getRoundingmode());
  if (!needsLowering(op))
    return success();
  return emitError(op->getLoc())
         << "cannot lower '" << op->getName() << "' on "
         << getElementTypeOrSelf(op->getOperand(0)) << " for a GPU";
}

namespace {
/// A pattern that picks its own ops.
struct MathPattern : RewritePattern {
  MathPattern(MLIRContext *context, PatternBenefit benefit)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, context) {}
};

struct WidenToF32 : MathPattern {
  using MathPattern::MathPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!needsLowering(op) || op->getNumResults() != 1 ||
        !isa<Float16Type, BFloat16Type>(getElementType(op)))
      return failure();
    Type narrow = op->getResult(0).getType();
    Type wide = rewriter.getF32Type();
    if (auto vector = dyn_cast<VectorType>(narrow))
      wide = vector.clone(wide);
    auto operands =
        llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
          return operand.getType() == narrow
                     ? arith::ExtFOp::create(rewriter, op->getLoc(), wide,
                                             operand)
                     : operand;
        });
    rewriter.replaceOpWithNewOp<arith::TruncFOp>(
        op, narrow, clone(rewriter, op, wide, operands)->getResult(0));
    return success();
  }
};

struct UseExactIntrinsic : MathPattern {
  using MathPattern::MathPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    StringRef name;
    if (isa<math::CeilOp, math::CopySignOp, math::FloorOp, math::FmaOp,
            math::RoundOp, math::RoundEvenOp, math::SqrtOp, math::TruncOp>(op))
      name = op->getName().stripDialect();
    else if (isa<arith::MaxNumFOp, arith::MinNumFOp>(op))
      name = op->getName().stripDialect().drop_back();
    else if (isa<math::AbsFOp>(op))
      name = "fabs";
    if (name.empty() || !isa<Float32Type, Float64Type>(getElementType(op)))
      return failure();
    rewriter.replaceOp(op, callIntrinsic(rewriter, op->getLoc(), "llvm." + name,
                                         op->getOperands()));
    return success();
  }
};

class UseApproximation : public MathPattern {
public:
  UseApproximation(MLIRContext *context, PatternBenefit benefit,
                   const Approximations &names)
      : MathPattern(context, benefit), names(names) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!isa<math::RsqrtOp, math::Exp2Op, math::ExpOp, arith::DivFOp>(op) ||
        !getElementType(op).isF32())
      return failure();
    arith::FastMathFlags flags = cast<arith::ArithFastMathInterface>(op)
                                     .getFastMathFlagsAttr()
                                     .getValue();
    if (isa<math::ExpOp, arith::DivFOp>(op) &&
        !bitEnumContainsAll(flags, arith::FastMathFlags::afn))
      return failure();

    Location loc = op->getLoc();
    Value operand = op->getOperands().back();
    auto constant = [&](float value) {
      return createScalarOrSplatConstant(rewriter, loc, operand.getType(),
                                         APFloat(value));
    };
    auto multiply = [&](Value lhs, Value rhs) -> Value {
      return arith::MulFOp::create(rewriter, loc, lhs, rhs, flags);
    };
    auto call = [&](StringRef name, Value argument) {
      return callOnEachElement(rewriter, loc, name, argument);
    };

    Value result;
    if (isa<arith::DivFOp>(op)) {
      result = multiply(op->getOperand(0), call(names.reciprocal, operand));
    } else if (isa<math::ExpOp>(op)) {
      result =
          call(names.exp2, multiply(operand, constant(llvm::numbers::log2ef)));
    } else if (isa<math::Exp2Op>(op)) {
      result = call(names.exp2, operand);
    } else if (names.rsqrtTakesSubnormals) {
      result = call(names.rsqrt, operand);
    } else {
      Value isTiny = arith::CmpFOp::create(
          rewriter, loc, arith::CmpFPredicate::OLT, operand,
          constant(std::numeric_limits<float>::min()));
      Value gain = arith::SelectOp::create(rewriter, loc, isTiny,
                                           constant(0x1p12F), constant(1));
      result = multiply(
          call(names.rsqrt, multiply(multiply(operand, gain), gain)), gain);
    }
    rewriter.replaceOp(op, result);
    return success();
  }

private:
  const Approximations &names;
};

struct LowerMath : norm::impl::NormLowerMathPassBase<LowerMath> {
  using Base::Base;

  void runOnOperation() override {
    const Chip *chip = getTargetChip(getOperation());
    if (!chip)
      return signalPassFailure();

    if (fixContraction && failed(contractProducts(getOperation())))
      return signalPassFailure();

    MLIRContext *context = &getContext();
    RewritePatternSet patterns(context);
    PatternBenefit preferred = 2;
    patterns.add<WidenToF32, UseExactIntrinsic>(context, preferred);
    patterns.add<UseApproximation>(
        context, preferred, chip->vendor == Vendor::AMD ? kAMD : kNVIDIA);
    patterns.add(lowerAbsI)
        .add(dropDefaultRounding)
        .add(lowerClassTest<math::IsFiniteOp, arith::CmpFPredicate::OLT>)
        .add(lowerClassTest<math::IsInfOp, arith::CmpFPredicate::OEQ>)
        .add(lowerClassTest<math::IsNaNOp, arith::CmpFPredicate::UNO>);
    math::populateExpansionPatterns(patterns, {"clampf"});
    populateMathAlgebraicSimplificationPatterns(patterns);
    populateMathPolynomialApproximationPatterns(patterns, [](StringRef name) {
      return llvm::is_contained({"math.erf", "math.exp", "math.expm1",
                                 "math.log", "math.log1p", "math.log2",
                                 "math.tanh"},
                                name);
    });
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      return signalPassFailure();

    WalkResult walk = getOperation().walk(
        [](Operation *op) -> WalkResult { return verifyIsLowered(op); });
    if (walk.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
