//===- Join.h - Two generics as one -----------------------------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_JOIN_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_JOIN_H

#include "norm/Dialect/Norm/IR/BodyAnalysis.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"

namespace mlir::norm {

/// Matches the dims of two generics, by the results of the first that the
/// second reads, and then by the tensors that both read.
class Join {
public:
  struct Side {
    explicit Side(GenericOp op);

    /// The same dims, as the joined op numbers them.
    DimSet map(DimSet dims) const;

    /// Whether some dim that is not of size 1 has no match.
    bool hasOwnDims() const;

    GenericOp op;
    BodyAnalysis analysis;
    SmallVector<int64_t> sizes;
    /// For each dim, its match on the other side.
    SmallVector<std::optional<unsigned>> matches;
    /// For each dim, the one of the joined op that it becomes.
    SmallVector<DimList> joinedDims;
  };

  /// The joined op, with what stands for each result that it replaces.
  struct Joined {
    GenericOp op;
    SmallVector<Value> replaced, replacements;
  };

  Join(GenericOp producer, GenericOp consumer);

  /// Whether the second reads each element of the first's results at the index
  /// where it is made. Nothing else may be asked if not.
  bool isReadInPlace() const { return isInPlace; }

  /// Whether one of the tensors that matched has all the dims of both ops.
  bool sharesFullTensor() const;

  /// Builds the joined op at the insertion point, and changes nothing else. If
  /// it `replacesFirst`, it also gives the results that other ops use.
  Joined create(OpBuilder &builder, bool replacesFirst);

  Side first, second;

private:
  /// An input of the second op, and the operand of the first that it repeats.
  struct Link {
    OpOperand *input, *source;
  };

  bool link(OpOperand &input, OpOperand &source);
  void linkSharedInputs();
  void numberDims();
  Value getElement(OpOperand &source);
  void addDims(OpBuilder &builder, GenericBuilder &generic);
  DimList findLostDims();

  SmallVector<Link> links;
  bool isInPlace = true;
  /// Whether the joined op takes the dims and the location of the first.
  bool isFirstHost = false;
};

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_JOIN_H
