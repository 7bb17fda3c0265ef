//===- Indices.h - Which element of a tensor is meant -----------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_INDICES_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_INDICES_H

#include "SymbolicSize.h"

namespace mlir::norm {

using Variable = unsigned;
/// The digits of one position, the most significant first.
using Digits = SmallVector<Variable, 4>;
/// A variable for each axis of a tensor.
using Index = SmallVector<Variable, 4>;

/// Variables that each run over some size. A reshape cuts one into digits, and
/// two that turn out to index the same axis become one.
class Indices {
public:
  /// A free variable may come to stand for others. A fixed one can only be cut.
  Variable addFree(SymbolicSize size) { return add(std::move(size), false); }
  Variable addFixed(SymbolicSize size) { return add(std::move(size), true); }
  /// A variable for the position that has these digits.
  Variable join(Digits digits);

  /// The finest digits known of a position, but for those of size 1.
  Digits getDigits(ArrayRef<Variable> position) const;
  const SymbolicSize &getSize(Variable digit) const {
    return variables[digit].size;
  }
  bool isFixed(Variable digit) const { return variables[digit].isFixed; }

  /// Makes two positions along one axis the same. Fails if they cannot be.
  LogicalResult unify(ArrayRef<Variable> lhs, ArrayRef<Variable> rhs);

  /// Gives `tensor`, whose axes have the digits `from`, the axes `to`. Both
  /// hold the same digits in the same order.
  Value reshape(OpBuilder &builder, Location loc, Value tensor,
                ArrayRef<Digits> from, ArrayRef<Digits> to) const;

private:
  struct Entry {
    SymbolicSize size;
    bool isFixed;
    std::optional<Digits> digits = std::nullopt;
  };

  Variable add(SymbolicSize size, bool isFixed);
  LogicalResult bind(Variable variable, const Digits &digits);
  LogicalResult alignEnds(const Digits &lhs, const Digits &rhs);

  SmallVector<Entry, 0> variables;
};

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_INDICES_H
