//===- Elementary.h - Exponentials, logarithms and powers -------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOLLVM_ELEMENTARY_H
#define NORM_LIB_CONVERSION_NORMTOLLVM_ELEMENTARY_H

#include "MathBuilder.h"

namespace mlir::norm {

/// Expands the elementary functions. docs/math.md has their errors.
class Elementary : public MathBuilder {
public:
  /// Only f32 has fast forms.
  Elementary(const MathBuilder &builder, bool wantsFast)
      : MathBuilder(builder), isFast(wantsFast && isSingle()) {}

  Value exp(Value x);
  Value exp2(Value x);
  Value expm1(Value x);
  Value log(Value x);
  Value log2(Value x);
  Value log1p(Value x);
  Value tanh(Value x);
  Value erf(Value x);
  Value sqrt(Value x);
  Value rsqrt(Value x);
  /// `y` is a float, or a signed integer.
  Value pow(Value x, Value y);

private:
  /// A whole number, as a float and as an integer.
  struct Whole {
    Value real, integer;
  };
  /// `2^exponent * (1 + fraction)`, with the second factor near 1.
  struct Factors {
    /// The number itself, or a multiple of it that is not subnormal.
    Value normal;
    Value exponent, fraction;
  };
  /// A sum that is not rounded, for twice the precision.
  struct Pair {
    Value high, low;
  };

  Value evaluate(ArrayRef<double> ifSingle, ArrayRef<double> ifDouble,
                 Value x) {
    return MathBuilder::evaluate(pick(ifSingle, ifDouble), x);
  }
  Value isSubnormal(Value x);
  Value isNegligible(Value x);

  double getExponentLimit() const;
  Whole roundProduct(Value x, double factor);
  Value powerOfTwo(Value integer);
  Value subtractLn2(Value x, Value times);
  Value expm1NearZero(Value r);
  Value scaleExp(Value r, Value integer);
  Value expOfPair(Pair x);
  Value exp2OfProducts(Value a, double b, Value c, double d);

  Value getExponentNearOne(Value x);
  Factors factorize(Value x);
  Value logOfFactors(Value exponent, Value fraction);
  Value withSpecialLogs(Value x, Value logarithm);

  Pair addOrdered(Value large, Value small);
  Pair multiply(Value lhs, Term rhs);
  Pair logPrecisely(Value x);
  Value powWhole(Value x, int exponent);
  Value powByRoots(Value x, double exponent);
  Value powConstant(Value x, double exponent);
  Value powMagnitude(Value magnitude, Value y);

  bool isFast;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOLLVM_ELEMENTARY_H
