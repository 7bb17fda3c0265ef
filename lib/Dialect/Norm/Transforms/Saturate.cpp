//===- Saturate.cpp - Conversions that clamp to their type's range --------===//
//
// `norm-lower-math` knows these chains of ops, and makes one or two
// instructions of each. Change both together.
//
//===----------------------------------------------------------------------===//

#include "Saturate.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "norm/Dialect/Norm/IR/Norm.h"

using namespace mlir;
using namespace mlir::norm;

double mlir::norm::getLargestValue(Type type) {
  if (auto real = dyn_cast<FloatType>(type))
    return APFloat::getLargest(real.getFloatSemantics()).convertToDouble();
  unsigned bits = type.getIntOrFloatBitWidth();
  return static_cast<double>(
      llvm::maxUIntN(type.isUnsignedInteger() ? bits : bits - 1));
}

static double getLowestInteger(Type type) {
  return type.isUnsignedInteger() ? 0 : -getLargestValue(type) - 1;
}

Value mlir::norm::createConstant(ImplicitLocOpBuilder &builder, Type type,
                                 double value) {
  if (type.isInteger())
    return arith::ConstantIntOp::create(builder, type,
                                        static_cast<int64_t>(value));
  return arith::ConstantOp::create(builder, builder.getFloatAttr(type, value));
}

Value mlir::norm::createRound(ImplicitLocOpBuilder &builder, Value value,
                              Ties ties) {
  if (ties == Ties::AwayFromZero)
    return math::RoundOp::create(builder, value);
  return math::RoundEvenOp::create(builder, value);
}

static Value narrowFloat(ImplicitLocOpBuilder &builder, Value value,
                         Type type) {
  double largest = getLargestValue(type);
  value = arith::MaximumFOp::create(
      builder, value, createConstant(builder, value.getType(), -largest));
  value = arith::MinimumFOp::create(
      builder, value, createConstant(builder, value.getType(), largest));
  return arith::TruncFOp::create(builder, type, value);
}

static Value narrowInteger(ImplicitLocOpBuilder &builder, Value value,
                           Type type) {
  value = builder.createOrFold<arith::MaxSIOp>(
      value, createConstant(builder, value.getType(), getLowestInteger(type)));
  if (getBodyType(type) == value.getType())
    return value;
  value = arith::MinSIOp::create(
      builder, value,
      createConstant(builder, value.getType(), getLargestValue(type)));
  return arith::TruncIOp::create(builder, getBodyType(type), value);
}

static Value roundToInteger(ImplicitLocOpBuilder &builder, Value value,
                            Type type, Ties ties) {
  auto real = cast<FloatType>(value.getType());
  Type integer = getBodyType(type);
  auto constant = [&](double number) {
    return createConstant(builder, real, number);
  };
  APFloat ceiling(getLargestValue(type));
  bool isBelowLargest = false;
  ceiling.convert(real.getFloatSemantics(), APFloat::rmTowardZero,
                  &isBelowLargest);

  // For an unsigned type, `maxnumf` is enough to turn NaN into 0.
  Value result = value;
  if (!type.isUnsignedInteger()) {
    Value isNaN =
        arith::CmpFOp::create(builder, arith::CmpFPredicate::UNO, value, value);
    result = arith::SelectOp::create(builder, isNaN, constant(0), value);
  }
  result = arith::MaxNumFOp::create(builder, result,
                                    constant(getLowestInteger(type)));
  Value upper = constant(ceiling.convertToDouble());
  result = createRound(builder,
                       arith::MinNumFOp::create(builder, result, upper), ties);
  if (type.isUnsignedInteger())
    result = arith::FPToUIOp::create(builder, integer, result);
  else
    result = arith::FPToSIOp::create(builder, integer, result);
  if (!isBelowLargest)
    return result;
  Value isBeyond =
      arith::CmpFOp::create(builder, arith::CmpFPredicate::OGT, value, upper);
  return arith::SelectOp::create(
      builder, isBeyond,
      createConstant(builder, integer, getLargestValue(type)), result);
}

Value mlir::norm::createSaturatingCast(ImplicitLocOpBuilder &builder,
                                       Value value, Type type, Ties ties) {
  if (!type.isInteger())
    return narrowFloat(builder, value, type);
  if (value.getType().isInteger())
    return narrowInteger(builder, value, type);
  return roundToInteger(builder, value, type, ties);
}
