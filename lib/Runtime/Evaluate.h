//===- Evaluate.h - Compute a plan's expressions ----------------*- C++ -*-===//

#ifndef NORM_LIB_RUNTIME_EVALUATE_H
#define NORM_LIB_RUNTIME_EVALUATE_H

#include "norm/Runtime/Device.h"
#include "norm/Runtime/ValueType.h"

namespace normc::runtime {

/// None stands for an overflow, a division by zero, or something that is not
/// known yet. It is an error only where the value is used, so that a failed
/// requirement can explain it first, and an untaken variant is no harm.
using Value = std::optional<int64_t>;

/// Whether `lhs` and `rhs` are the ids of expressions.
inline bool isBinary(Expression::Kind kind) {
  return kind >= Expression::Kind::Add && kind <= Expression::Kind::And;
}

/// Parameter `number`, counting through the arguments and then the results.
inline const Parameter &getParameter(const Plan &plan, size_t number) {
  size_t arguments = plan.arguments.size();
  return number < arguments ? plan.arguments[number]
                            : plan.results[number - arguments];
}

/// Fills `values`, which has a place for each expression. `tensors` have their
/// strides, and `shifts` add to their offsets. The results among them, and
/// `limits`, may be missing.
void evaluate(const Plan &plan, const std::vector<ValueType> &tensors,
              const std::vector<int64_t> &shifts, const DeviceLimits *limits,
              std::vector<Value> &values);

/// For each expression, whether it reads the device's limits, or the layout of
/// a tensor beyond the first `knownTensors`.
std::vector<bool> findPending(const Plan &plan, size_t knownTensors);

} // namespace normc::runtime

#endif // NORM_LIB_RUNTIME_EVALUATE_H
