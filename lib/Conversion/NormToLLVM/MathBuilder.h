//===- MathBuilder.h - Arithmetic that needs no library ---------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOLLVM_MATHBUILDER_H
#define NORM_LIB_CONVERSION_NORMTOLLVM_MATHBUILDER_H

#include "../Constants.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/IR/Chip.h"

#include <variant>

namespace mlir::norm {

/// The functions of an f32 that one instruction approximates. They take
/// subnormals as zeros, and give none.
enum class Approximation : uint8_t { Exp2, Log2, Reciprocal, Rsqrt, Sqrt };

/// Builds arithmetic on one type: f32, f64, or a vector of either. Each step is
/// rounded as written, so that no backend fuses or reorders it.
class MathBuilder : public ImplicitLocOpBuilder {
public:
  /// A value, or a constant that is rounded to the type.
  using Term = std::variant<Value, double>;
  using Predicate = arith::CmpFPredicate;

  /// Inserts before `op`.
  MathBuilder(Operation *op, Type type, const Chip &chip,
              Listener *listener = nullptr);

  const Chip &getChip() const { return chip; }
  bool isAMD() const { return chip.vendor == Vendor::AMD; }
  bool isSingle() const { return getElementTypeOrSelf(type).isF32(); }

  /// Chooses by the type.
  template <typename T>
  T pick(T ifSingle, T ifDouble) const {
    return isSingle() ? ifSingle : ifDouble;
  }
  int getFractionBits() const { return pick(23, 52); }
  int getBias() const { return pick(127, 1023); }
  /// The number of the type that is nearest to `number`.
  double narrow(double number) const {
    return pick<double>(static_cast<float>(number), number);
  }

  Value get(Term term);
  Value add(Term lhs, Term rhs) { return apply<arith::AddFOp>(lhs, rhs); }
  Value sub(Term lhs, Term rhs) { return apply<arith::SubFOp>(lhs, rhs); }
  Value mul(Term lhs, Term rhs) { return apply<arith::MulFOp>(lhs, rhs); }
  Value neg(Value value) { return arith::NegFOp::create(*this, value); }
  Value fma(Term a, Term b, Term c) { return call("llvm.fma", {a, b, c}); }
  Value abs(Value value) { return call("llvm.fabs", {value}); }
  Value trunc(Value value) { return call("llvm.trunc", {value}); }
  Value copySign(Term size, Value sign) {
    return call("llvm.copysign", {size, sign});
  }
  /// Moves away from zero so that `trunc` then rounds to nearest, ties away.
  Value addHalf(Value value);
  /// These two pass over a NaN.
  Value min(Term lhs, Term rhs) { return call("llvm.minnum", {lhs, rhs}); }
  Value max(Term lhs, Term rhs) { return call("llvm.maxnum", {lhs, rhs}); }
  /// These two keep it.
  Value atMost(Value value, double high);
  Value within(Value value, double low, double high);
  /// A NaN gives `low`.
  Value clamp(Value value, double low, double high);
  Value compare(Predicate predicate, Term lhs, Term rhs);
  Value isNaN(Value value) { return compare(Predicate::UNO, value, value); }
  Value select(Value condition, Term ifTrue, Term ifFalse);
  /// Evaluates a polynomial, whose highest power comes first.
  Value evaluate(ArrayRef<double> coefficients, Value x);
  Value approximate(Approximation function, Value value);
  /// Approximate for f32, and exact for f64.
  Value invert(Value value);

  /// Integers are as wide as the floats.
  Value toBits(Value value);
  Value fromBits(Value bits);
  Value integer(int64_t number);
  int64_t getBits(double number) const;
  template <typename OpT>
  Value withInteger(Value bits, int64_t number) {
    return OpT::create(*this, bits, integer(number));
  }

  /// Calls an intrinsic whose operands and result have the builder's type.
  Value call(const Twine &name, ArrayRef<Term> operands);
  Value call(const Twine &name, Type result, ValueRange operands);

  /// A scalar is its own only element.
  SmallVector<Value> getElements(Value value);
  /// The reverse of `getElements`, for a value of type `whole`.
  Value joinElements(Type whole, ValueRange elements);
  Value mapElements(Value value, function_ref<Value(Value)> function);

  Value word(uint32_t bits);
  /// Each of the four digits of `selector`, from the lowest, is the number of a
  /// byte of the result among the eight of `low` and `high`.
  Value permute(Value low, Value high, uint16_t selector);
  /// Packs the `size` bytes from byte `first` of each of the 32-bit `values`
  /// into words.
  SmallVector<Value> pack(ArrayRef<Value> values, unsigned size,
                          unsigned first = 0);
  /// The first bytes of `words`, as a value of type `whole`.
  Value fromWords(Type whole, ArrayRef<Value> words);
  /// The reverse of `fromWords`, for elements of 8 or 16 bits.
  SmallVector<Value> toWords(Value value);

private:
  bool hasMinimumWithNaN() const;
  template <typename OpT>
  Value apply(Term lhs, Term rhs) {
    Value first = get(lhs);
    return OpT::create(*this, first, get(rhs));
  }

  Type type;
  const Chip &chip;
};

/// `type` with other elements.
Type withElements(Type type, Type element);

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOLLVM_MATHBUILDER_H
