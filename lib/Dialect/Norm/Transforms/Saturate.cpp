//===- Saturate.cpp - Conversions that clamp to their type's range --------===//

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

static Value createConstant(ImplicitLocOpBuilder &builder, Type type,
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
  auto selectIf = [&](arith::CmpFPredicate predicate, Value bound,
                      double number, Value otherwise) -> Value {
    Value holds = arith::CmpFOp::create(builder, predicate, value, bound);
    return arith::SelectOp::create(
        builder, holds, createConstant(builder, integer, number), otherwise);
  };

  APFloat ceiling(getLargestValue(type));
  bool isBelowLargest = false;
  ceiling.convert(real.getFloatSemantics(), APFloat::rmTowardZero,
                  &isBelowLargest);

  // `maxnumf` comes first because it turns NaN into the lowest value.
  Value result = arith::MaxNumFOp::create(builder, value,
                                          constant(getLowestInteger(type)));
  Value upper = constant(ceiling.convertToDouble());
  result = createRound(builder,
                       arith::MinNumFOp::create(builder, result, upper), ties);
  if (type.isUnsignedInteger())
    result = arith::FPToUIOp::create(builder, integer, result);
  else
    result = selectIf(arith::CmpFPredicate::UNO, value, 0,
                      arith::FPToSIOp::create(builder, integer, result));
  if (isBelowLargest)
    result = selectIf(arith::CmpFPredicate::OGT, upper, getLargestValue(type),
                      result);
  return result;
}

Value mlir::norm::createSaturatingCast(ImplicitLocOpBuilder &builder,
                                       Value value, Type type, Ties ties) {
  if (!type.isInteger())
    return narrowFloat(builder, value, type);
  if (value.getType().isInteger())
    return narrowInteger(builder, value, type);
  return roundToInteger(builder, value, type, ties);
}
