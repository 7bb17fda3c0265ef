//===- Evaluate.cpp - Compute a plan's expressions ------------------------===//

#include "Evaluate.h"

#include <algorithm>
#include <limits>

using namespace normc::runtime;

static Value divide(Expression::Kind kind, int64_t lhs, int64_t rhs) {
  if (rhs == 0 || (rhs == -1 && lhs == std::numeric_limits<int64_t>::min()))
    return std::nullopt;
  int64_t quotient = lhs / rhs;
  int64_t remainder = lhs % rhs;
  bool wasRoundedUp = remainder != 0 && (remainder < 0) != (rhs < 0);
  if (kind == Expression::Kind::Modulo)
    return wasRoundedUp ? remainder + rhs : remainder;
  int64_t floor = wasRoundedUp ? quotient - 1 : quotient;
  return kind == Expression::Kind::CeilDivide && remainder != 0 ? floor + 1
                                                                : floor;
}

static Value combine(Expression::Kind kind, Value lhs, Value rhs) {
  if (kind == Expression::Kind::And && (lhs == 0 || rhs == 0))
    return 0;
  if (!lhs || !rhs)
    return std::nullopt;
  int64_t result = 0;
  switch (kind) {
  case Expression::Kind::Add:
    return __builtin_add_overflow(*lhs, *rhs, &result) ? Value() : result;
  case Expression::Kind::Multiply:
    return __builtin_mul_overflow(*lhs, *rhs, &result) ? Value() : result;
  case Expression::Kind::Minimum:
    return std::min(*lhs, *rhs);
  case Expression::Kind::Maximum:
    return std::max(*lhs, *rhs);
  case Expression::Kind::Equal:
    return *lhs == *rhs;
  case Expression::Kind::Less:
    return *lhs < *rhs;
  case Expression::Kind::And:
    return rhs;
  default:
    return divide(kind, *lhs, *rhs);
  }
}

void normc::runtime::evaluate(const Plan &plan,
                              const std::vector<ValueType> &tensors,
                              const std::vector<int64_t> &shifts,
                              const DeviceLimits *limits,
                              std::vector<Value> &values) {
  auto compute = [&](const Expression &expression) -> Value {
    auto [kind, lhs, rhs] = expression;
    bool isKnown = static_cast<size_t>(lhs) < tensors.size();
    switch (kind) {
    case Expression::Kind::Constant:
      return lhs;
    case Expression::Kind::Dimension:
      return tensors[lhs].shape[rhs];
    case Expression::Kind::Stride:
      return isKnown ? tensors[lhs].strides[rhs] : Value();
    case Expression::Kind::Offset:
      return isKnown ? combine(Expression::Kind::Add, tensors[lhs].offset,
                               shifts[lhs])
                     : Value();
    case Expression::Kind::Processors:
      return limits ? limits->processors : Value();
    case Expression::Kind::WorkgroupBytes:
      return limits ? limits->workgroupBytes : Value();
    default:
      return combine(kind, values[lhs], values[rhs]);
    }
  };
  for (size_t id = 0; id < values.size(); ++id)
    values[id] = compute(plan.expressions[id]);
}

std::vector<bool> normc::runtime::findPending(const Plan &plan,
                                              size_t knownTensors) {
  using Kind = Expression::Kind;
  std::vector<bool> pending;
  for (auto [kind, lhs, rhs] : plan.expressions) {
    if (isBinary(kind))
      pending.push_back(pending[lhs] || pending[rhs]);
    else if (kind == Kind::Stride || kind == Kind::Offset)
      pending.push_back(static_cast<size_t>(lhs) >= knownTensors);
    else
      pending.push_back(kind == Kind::Processors ||
                        kind == Kind::WorkgroupBytes);
  }
  return pending;
}
