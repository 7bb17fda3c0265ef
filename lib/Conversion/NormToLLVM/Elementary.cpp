//===- Elementary.cpp - Exponentials, logarithms and powers ---------------===//
//
// Each function takes a power of two out of its argument or its result, and
// approximates what is left by a polynomial or by the hardware. There are no
// branches: special values go through the same steps, and a select mends them.
//
//===----------------------------------------------------------------------===//

#include "Elementary.h"

#include "Polynomials.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::norm;
using namespace mlir::norm::polynomials;
using llvm::numbers::ln2;
using llvm::numbers::log2e;

/// What the nearest doubles lack of ln(2), log2(e) and 2/3.
constexpr double kLn2Rest = 2.3190468138462996e-17;
constexpr double kLog2eRest = 2.0355273740931033e-17;
constexpr double kTwoThirdsRest = 0x1p-53 / 3;

/// Any subnormal becomes normal when it is multiplied by 2 to this power.
constexpr int kLift = 64;

/// What `high` lacks of the number `nearest + rest`.
static double getLow(double high, double nearest, double rest) {
  return (nearest - high) + rest;
}

/// Zeros count too.
Value Elementary::isSubnormal(Value x) {
  return compare(Predicate::OLT, abs(x), std::ldexp(1.0, 1 - getBias()));
}

/// Whether `x + x^2` is `x`, as it is for a NaN.
Value Elementary::isNegligible(Value x) {
  return compare(Predicate::ULT, abs(x),
                 std::ldexp(1.0, -getFractionBits() - 2));
}

//===----------------------------------------------------------------------===//
// Exponentials
//===----------------------------------------------------------------------===//

/// 2 to this power overflows, and its reciprocal rounds to zero.
double Elementary::getExponentLimit() const {
  return getBias() + getFractionBits() + 2;
}

/// The sum has no bits left for a fraction, so its low bits are the integer.
Elementary::Whole Elementary::roundProduct(Value x, double factor) {
  double shift = std::ldexp(1.5, getFractionBits());
  Value sum = fma(x, factor, shift);
  return {sub(sum, shift),
          withInteger<arith::SubIOp>(toBits(sum), getBits(shift))};
}

/// The result must be normal.
Value Elementary::powerOfTwo(Value integer) {
  return fromBits(withInteger<arith::ShLIOp>(
      withInteger<arith::AddIOp>(integer, getBias()), getFractionBits()));
}

Value Elementary::subtractLn2(Value x, Value times) {
  return fma(times, -getLow(narrow(ln2), ln2, kLn2Rest), fma(times, -ln2, x));
}

Value Elementary::expm1NearZero(Value r) {
  Value square = mul(r, r);
  return fma(square, evaluate(kExp32, kExp64, r), r);
}

/// `exp(r) * 2^integer`. With two factors, only the second product can round.
Value Elementary::scaleExp(Value r, Value integer) {
  Value half = withInteger<arith::ShRSIOp>(integer, 1);
  Value first = powerOfTwo(half);
  Value scaled = fma(expm1NearZero(r), first, first);
  return mul(scaled, powerOfTwo(arith::SubIOp::create(*this, integer, half)));
}

/// `x.low` may be null.
Value Elementary::expOfPair(Pair x) {
  double limit = getExponentLimit() * ln2;
  Value bounded = clamp(x.high, -limit, limit);
  Whole n = roundProduct(bounded, log2e);
  Value r = subtractLn2(bounded, n.real);
  if (x.low)
    r = add(r, select(compare(Predicate::OEQ, bounded, x.high), x.low, 0.0));
  Value result = scaleExp(r, n.integer);
  return select(isNaN(x.high), x.high, result);
}

/// `2^(a * b + c * d)` in f32, where `c * d` is small. The hardware gets only
/// what a normal power of two leaves over, so it gives no subnormal that
/// matters, and it sees any infinity or NaN.
Value Elementary::exp2OfProducts(Value a, double b, Value c, double d) {
  double shift = std::ldexp(1.5, getFractionBits()) + getBias();
  Value sum = clamp(fma(a, b, shift), shift + 1 - getBias(), shift + getBias());
  Value rest = fma(c, d, fma(a, b, sub(shift, sum)));
  Value scale =
      fromBits(withInteger<arith::ShLIOp>(toBits(sum), getFractionBits()));
  return mul(approximate(Approximation::Exp2, rest), scale);
}

Value Elementary::exp(Value x) {
  if (isFast)
    return approximate(Approximation::Exp2, mul(x, log2e));
  if (isSingle())
    return exp2OfProducts(x, log2e, x,
                          getLow(narrow(log2e), log2e, kLog2eRest));
  return expOfPair({x, {}});
}

Value Elementary::exp2(Value x) {
  if (isFast)
    return approximate(Approximation::Exp2, x);
  if (isSingle()) {
    Value isTiny = compare(Predicate::OLT, x, 1.0 - getBias());
    Value lifted = approximate(Approximation::Exp2,
                               add(x, select(isTiny, double{kLift}, 0.0)));
    return mul(lifted, select(isTiny, std::ldexp(1.0, -kLift), 1.0));
  }
  Value bounded = clamp(x, -getExponentLimit(), getExponentLimit());
  Whole n = roundProduct(bounded, 1);
  Value rest = sub(bounded, n.real);
  Value result = scaleExp(fma(rest, ln2, mul(rest, kLn2Rest)), n.integer);
  return select(isNaN(x), x, result);
}

/// `2^n * expm1(r) + (2^n - 1)`, in halves since `2^n` may overflow.
Value Elementary::expm1(Value x) {
  Value bounded =
      clamp(x, -(getFractionBits() + 3) * ln2, (getBias() + 1.25) * ln2);
  Whole n = roundProduct(bounded, log2e);
  Value near = expm1NearZero(subtractLn2(bounded, n.real));
  Value half = powerOfTwo(withInteger<arith::SubIOp>(n.integer, 1));
  Value result = mul(fma(half, near, sub(half, 0.5)), 2.0);
  return select(isNegligible(x), x, result);
}

Value Elementary::tanh(Value x) {
  auto fromExponential = [&](Value argument) {
    Value power =
        isSingle() ? approximate(Approximation::Exp2, mul(argument, 2 * log2e))
                   : exp(add(argument, argument));
    return fma(invert(add(power, 1.0)), -2.0, 1.0);
  };
  if (isFast)
    return fromExponential(x);
  Value size = abs(x), square = mul(x, x);
  Value near = fma(mul(evaluate(kTanh32, kTanh64, square), square), size, size);
  Value far = fromExponential(size);
  return copySign(select(compare(Predicate::OGT, size, 0.75), far, near), x);
}

Value Elementary::erf(Value x) {
  auto fromLogarithm = [&](Value logarithm) {
    return copySign(sub(1.0, isSingle()
                                 ? approximate(Approximation::Exp2, logarithm)
                                 : exp2(logarithm)),
                    x);
  };
  Value size = abs(x);
  if (isFast)
    return fromLogarithm(mul(MathBuilder::evaluate(kErfFast32, size), size));
  Value near = fma(evaluate(kErfNear32, kErfNear64, mul(x, x)), x, x);
  Value far =
      fromLogarithm(evaluate(kErfFar32, kErfFar64, min(size, pick(4.0, 6.0))));
  return select(compare(Predicate::OGT, size, 1.0), far, near);
}

//===----------------------------------------------------------------------===//
// Logarithms
//===----------------------------------------------------------------------===//

/// The integer nearest to `log2(x)`, in the place of the exponent's bits.
Value Elementary::getExponentNearOne(Value x) {
  return withInteger<arith::AndIOp>(
      withInteger<arith::SubIOp>(toBits(x), getBits(llvm::numbers::inv_sqrt2)),
      -(int64_t{1} << getFractionBits()));
}

static Value convertExponent(MathBuilder &builder, Value field) {
  Value integer =
      builder.withInteger<arith::ShRSIOp>(field, builder.getFractionBits());
  // Only 32 bits convert in one instruction everywhere.
  if (!builder.isSingle())
    integer = arith::TruncIOp::create(
        builder, withElements(field.getType(), builder.getI32Type()), integer);
  Type real = builder.pick<Type>(builder.getF32Type(), builder.getF64Type());
  return arith::SIToFPOp::create(builder, withElements(field.getType(), real),
                                 integer);
}

/// The factors are finite even where `x` is not positive and finite.
Elementary::Factors Elementary::factorize(Value x) {
  Value isTiny = isSubnormal(x);
  Value normal = mul(x, select(isTiny, std::ldexp(1.0, kLift), 1.0));
  Value field = getExponentNearOne(normal);
  Value exponent = convertExponent(*this, field);
  exponent = sub(exponent, select(isTiny, double{kLift}, 0.0));
  Value near = fromBits(arith::SubIOp::create(*this, toBits(normal), field));
  return {normal, exponent, sub(near, 1.0)};
}

Value Elementary::logOfFactors(Value exponent, Value fraction) {
  Value square = mul(fraction, fraction);
  Value low = mul(exponent, getLow(narrow(ln2), ln2, kLn2Rest));
  Value tail = fma(square, evaluate(kLog32, kLog64, fraction), low);
  return fma(exponent, ln2, add(fraction, tail));
}

/// Mends `logarithm` where `x`, which is not subnormal, has no finite one.
Value Elementary::withSpecialLogs(Value x, Value logarithm) {
  if (isSingle()) {
    Value rough = approximate(Approximation::Log2, x);
    return select(compare(Predicate::OLT, abs(rough), kInfinity), logarithm,
                  rough);
  }
  logarithm = select(compare(Predicate::OLT, x, kInfinity), logarithm, x);
  logarithm = select(compare(Predicate::OLT, x, 0.0), kNaN, logarithm);
  return select(compare(Predicate::OEQ, x, 0.0), -kInfinity, logarithm);
}

Value Elementary::log(Value x) {
  if (isFast)
    return mul(approximate(Approximation::Log2, x), ln2);
  auto [normal, exponent, fraction] = factorize(x);
  return withSpecialLogs(normal, logOfFactors(exponent, fraction));
}

Value Elementary::log2(Value x) {
  if (isFast)
    return approximate(Approximation::Log2, x);
  auto [normal, exponent, fraction] = factorize(x);
  Value slope = mul(evaluate(kLog32, kLog64, fraction), fraction);
  slope = fma(slope, log2e, getLow(narrow(log2e), log2e, kLog2eRest));
  Value near = fma(fraction, log2e, mul(fraction, slope));
  return withSpecialLogs(normal, add(exponent, near));
}

/// The rounded `1 + x` only picks the exponent. The fraction comes from `x`.
Value Elementary::log1p(Value x) {
  Value sum = add(x, 1.0);
  Value field = getExponentNearOne(sum);
  // Four times 2^-exponent, which itself may be subnormal.
  Value scale =
      fromBits(arith::SubIOp::create(*this, integer(getBits(4)), field));
  Value offset = fma(scale, 0.25, -1.0);
  Value fraction = fma(mul(x, 0.25), scale, offset);
  Value result = withSpecialLogs(
      sum, logOfFactors(convertExponent(*this, field), fraction));
  return select(isNegligible(x), x, result);
}

//===----------------------------------------------------------------------===//
// Roots and powers
//===----------------------------------------------------------------------===//

Value Elementary::sqrt(Value x) {
  return isFast ? approximate(Approximation::Sqrt, x) : call("llvm.sqrt", {x});
}

Value Elementary::rsqrt(Value x) {
  if (!isSingle())
    return invert(sqrt(x));
  if (isFast)
    return approximate(Approximation::Rsqrt, x);
  // This form of NVIDIA's instruction takes subnormals.
  if (!isAMD())
    return mapElements(x, [&](Value element) {
      return call("llvm.nvvm.rsqrt.approx.f", getF32Type(), element);
    });
  Value gain = select(isSubnormal(x), 0x1p12, 1.0);
  return mul(approximate(Approximation::Rsqrt, mul(mul(x, gain), gain)), gain);
}

/// `large` is zero, or at least as large as `small`.
Elementary::Pair Elementary::addOrdered(Value large, Value small) {
  Value sum = add(large, small);
  return {sum, sub(small, sub(sum, large))};
}

Elementary::Pair Elementary::multiply(Value lhs, Term rhs) {
  Value product = mul(lhs, rhs);
  return {product, fma(lhs, rhs, neg(product))};
}

/// A power magnifies the error of its logarithm by up to 2^10, so that needs as
/// many bits more. It is `2 atanh(s)` for `s = f / (2 + f)`, and the first two
/// terms of the series are kept in pairs.
Elementary::Pair Elementary::logPrecisely(Value x) {
  auto [normal, exponent, f] = factorize(x);
  Value inverse = invert(add(f, 2.0));
  Value s = mul(f, inverse);
  Value remainder = fma(s, -2.0, f);
  Value twiceRest = mul(mul(fma(neg(s), f, remainder), inverse), 2.0);

  Pair square = multiply(s, s);
  Pair cube = multiply(square.high, s);
  cube.low = fma(square.low, s, cube.low);
  constexpr double kTwoThirds = 2.0 / 3;
  Pair second = multiply(cube.high, kTwoThirds);
  Value later = fma(evaluate(kAtanh32, kAtanh64, square.high), square.high,
                    getLow(narrow(kTwoThirds), kTwoThirds, kTwoThirdsRest));
  Value low = fma(cube.low, add(later, kTwoThirds), second.low);
  // The slope of atanh is 1 + s^2 + s^4 + ...
  Value slope = fma(square.high, square.high, square.high);
  low = add(low, fma(twiceRest, slope, twiceRest));

  // So few bits that their product with the exponent is exact.
  double shortLn2 = pick(0x1.62e4p-1, 0x1.62e42fefa38p-1);
  Pair near = addOrdered(add(s, s), second.high);
  Pair sum = addOrdered(mul(exponent, shortLn2), near.high);
  low = add(low, add(near.low, sum.low));
  low = fma(exponent, getLow(shortLn2, ln2, kLn2Rest), low);
  sum = addOrdered(sum.high, fma(cube.high, later, low));
  return {withSpecialLogs(normal, sum.high), sum.low};
}

Value Elementary::powWhole(Value x, int exponent) {
  if (exponent < 0)
    return powWhole(isFast ? invert(x)
                           : arith::DivFOp::create(*this, get(1.0), x),
                    -exponent);
  if (exponent <= 1)
    return exponent == 0 ? get(1.0) : x;
  Value half = powWhole(x, exponent / 2);
  Value even = mul(half, half);
  return exponent % 2 == 0 ? even : mul(even, x);
}

/// For exponents of 1, 2 or 3 quarters, of either sign.
Value Elementary::powByRoots(Value x, double exponent) {
  Value isTiny = isSubnormal(x);
  // Adding 0 turns -0 into 0.
  if (!isFast)
    x = fma(x, select(isTiny, std::ldexp(1.0, kLift), 1.0), 0.0);
  Elementary roots(*this, /*wantsFast=*/true);
  Value result = exponent < 0 ? roots.rsqrt(x) : roots.sqrt(x);
  if (std::abs(exponent) == 0.25)
    result = roots.sqrt(result);
  else if (std::abs(exponent) == 0.75)
    result = mul(result, roots.sqrt(result));
  if (isFast)
    return result;
  return mul(result, select(isTiny, std::exp2(-kLift * exponent), 1.0));
}

/// Null unless the exponent allows something shorter than the general form.
Value Elementary::powConstant(Value x, double exponent) {
  if (exponent == std::trunc(exponent)) {
    // Each product adds to the error.
    bool isShort =
        isFast ? std::abs(exponent) <= 16 : exponent >= -2 && exponent <= 4;
    return isShort ? powWhole(x, static_cast<int>(exponent)) : Value();
  }
  bool isSmall = std::abs(exponent) < 1;
  bool hasRoots = isSmall && 4 * exponent == std::trunc(4 * exponent);
  if (isFast && !hasRoots)
    return exp2(mul(log2(x), exponent));
  if (!hasRoots && !(isSmall && isSingle()))
    return {};

  if (!isFast)
    x = select(compare(Predicate::OEQ, x, -kInfinity), kInfinity, x);
  if (hasRoots)
    return powByRoots(x, exponent);
  // A small exponent does not magnify the error of the hardware's logarithm.
  auto [normal, whole, fraction] = factorize(x);
  Value near = approximate(Approximation::Log2, add(fraction, 1.0));
  return exp2OfProducts(whole, exponent, withSpecialLogs(normal, near),
                        exponent);
}

Value Elementary::powMagnitude(Value magnitude, Value y) {
  // Here the product could be 0 times an infinity or a NaN.
  Value isUnit = compare(Predicate::OEQ, magnitude, 1.0);
  Value isOne =
      arith::OrIOp::create(*this, isUnit, compare(Predicate::OEQ, y, 0.0));
  if (isFast)
    return select(isOne, 1.0, exp2(mul(log2(magnitude), y)));
  Pair logarithm = logPrecisely(magnitude);
  Pair product = multiply(logarithm.high, y);
  product.low = fma(logarithm.low, y, product.low);
  return select(isOne, 1.0, expOfPair(product));
}

Value Elementary::pow(Value x, Value y) {
  Value isOdd;
  if (getElementTypeOrSelf(y).isInteger()) {
    // A large integer may round to an even float.
    Value one = arith::ConstantOp::create(*this, getOneAttr(y.getType()));
    isOdd = arith::CmpIOp::create(*this, arith::CmpIPredicate::eq,
                                  arith::AndIOp::create(*this, y, one), one);
    y = createOrFold<arith::SIToFPOp>(x.getType(), y);
  }
  if (APFloat constant(0.0);
      matchPattern(y, m_ConstantFloat(&constant)) && constant.isFinite())
    if (Value result = powConstant(x, constant.convertToDouble()))
      return result;

  Value isWhole = compare(Predicate::OEQ, trunc(y), y);
  if (!isOdd) {
    Value half = mul(trunc(y), 0.5);
    isOdd = arith::AndIOp::create(*this, isWhole,
                                  compare(Predicate::ONE, trunc(half), half));
  }
  Value result = powMagnitude(abs(x), y);
  Value isNegative = compare(Predicate::OLT, x, 0.0);
  Value hasNoRoot = arith::AndIOp::create(
      *this, isNegative, compare(Predicate::OGT, x, -kInfinity));
  Value root = select(hasNoRoot, kNaN, result);
  return select(isWhole, select(isOdd, copySign(result, x), result), root);
}
