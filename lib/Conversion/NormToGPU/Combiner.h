//===- Combiner.h - The algebra of each kind of reduction -------*- C++ -*-===//
//
// A reduction is a state that elements are lifted into, a way to merge states,
// and a way to read results from one. The same merge serves a thread's own
// elements, the lanes of a subgroup, and slots in workgroup memory.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_COMBINER_H
#define NORM_LIB_CONVERSION_NORMTOGPU_COMBINER_H

#include "KernelBuilder.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

using State = SmallVector<Value, 4>;

/// Aligned runs of `count` lanes, which merge with each other.
struct Lanes {
  int64_t count = 1;
  int64_t subgroupSize = 1;
};

class Combiner {
public:
  Combiner(KernelBuilder &builder, ReduceKind kind)
      : builder(builder), kind(kind) {}

  /// The state of no elements.
  State getIdentity() const;

  /// The state of one element, from the operands of a `norm.reduce`.
  State lift(ValueRange inputs) const;

  /// Gives the identity where `mask` does not hold. With `isPadded`, what was
  /// loaded there is 0 already.
  State applyMask(Value mask, const State &state, bool isPadded = false) const;

  /// Broadcasts all that differs between the elements of a vector.
  State widen(State state, int64_t width) const;

  /// The state of a vector, from those of its elements.
  State join(ArrayRef<State> elements) const;

  /// If any part has elements, the first part of the first lane must. Parts
  /// that `areLifted` come straight from `lift` and `applyMask`.
  State merge(ArrayRef<State> parts, Lanes lanes = {},
              bool areLifted = false) const;

  /// A loop carries a running state, which these start, add to and end.
  State startRunning() const;
  State accumulate(State running, State next) const;
  State endRunning(State running) const;

  /// The results of the `norm.reduce`, which has reduced `count` elements.
  SmallVector<Value> finalize(const State &state, Value count) const;

private:
  KernelBuilder &builder;
  ReduceKind kind;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_COMBINER_H
