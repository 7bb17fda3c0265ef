//===- SymbolicSize.h - Sizes as products of unknowns -----------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_SYMBOLICSIZE_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_SYMBOLICSIZE_H

#include "mlir/IR/Builders.h"

namespace mlir::norm {

/// A whole number times some unknowns.
struct SymbolicSize {
  /// The size of an axis of a tensor or, with no axis, an integer itself.
  using Symbol = std::pair<Value, int64_t>;
  static constexpr int64_t kNoAxis = -1;

  int64_t factor = 1;
  SmallVector<Symbol, 2> symbols = {};

  bool isConstant() const { return symbols.empty(); }
  bool is(int64_t number) const { return isConstant() && factor == number; }
  /// Whether all the unknowns are sizes of axes.
  bool isOfAxes() const;
  bool operator==(const SymbolicSize &other) const;

  /// These give nothing on overflow, and if there may be a remainder.
  std::optional<SymbolicSize> times(const SymbolicSize &other) const;
  std::optional<SymbolicSize> over(const SymbolicSize &other) const;

  OpFoldResult create(OpBuilder &builder, Location loc) const;
};

/// Follows sizes back through the integer arithmetic that front ends wrap them
/// in. It must not outlive an op that it has seen.
class SizeAnalysis {
public:
  SymbolicSize getSize(Value tensor, int64_t axis);
  SymbolicSize getValue(Value integer) {
    return getSize(integer, SymbolicSize::kNoAxis);
  }

  /// The value of an i1, if sizes settle it.
  std::optional<bool> decide(Value condition);

private:
  using Result = std::optional<SymbolicSize>;
  Result followTensor(OpResult tensor, int64_t axis);
  Result followInteger(Operation *op);
  Result follow(AffineExpr expression, ValueRange operands, unsigned numDims);

  DenseMap<SymbolicSize::Symbol, SymbolicSize> known;
  unsigned depth = 0;
};

/// Removes what front ends add for sizes that might differ, where they cannot:
/// broadcasts that are decided at run time, checks, and reshapes by a tensor.
LogicalResult simplifyShapes(Operation *function,
                             bool takesAllReshapes = false);

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_SYMBOLICSIZE_H
