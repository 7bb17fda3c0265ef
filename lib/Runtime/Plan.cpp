//===- Plan.cpp - Element types, and the plan verifier --------------------===//

#include "norm/Runtime/Plan.h"

#include "Evaluate.h"
#include "Format.h"

#include <algorithm>

using namespace normc::runtime;

namespace {
struct ElementInfo {
  const char *name;
  uint32_t bytes;
};
} // namespace

/// Indexed by `ElementType`.
static constexpr ElementInfo kElements[] = {
    {"f16", 2},    {"bf16", 2},       {"f32", 4},        {"f64", 8},
    {"i8", 1},     {"ui8", 1},        {"i16", 2},        {"ui16", 2},
    {"i32", 4},    {"ui32", 4},       {"i64", 8},        {"f8E4M3FN", 1},
    {"f8E5M2", 1}, {"f8E4M3FNUZ", 1}, {"f8E5M2FNUZ", 1}, {"i1", 1},
};

uint32_t normc::runtime::getByteWidth(ElementType type) {
  return kElements[static_cast<size_t>(type)].bytes;
}

const char *normc::runtime::getName(ElementType type) {
  return kElements[static_cast<size_t>(type)].name;
}

static bool isBelow(int64_t index, size_t limit) {
  return index >= 0 && static_cast<uint64_t>(index) < limit;
}

template <typename Range>
static bool areExpressions(const Plan &plan, const Range &ids) {
  return std::all_of(ids.begin(), ids.end(), [&](ExpressionId id) {
    return id < plan.expressions.size();
  });
}

static bool isValidExpression(const Plan &plan, size_t id) {
  auto [kind, lhs, rhs] = plan.expressions[id];
  size_t tensors = plan.arguments.size() + plan.results.size();
  switch (kind) {
  case Expression::Kind::Constant:
  case Expression::Kind::Processors:
  case Expression::Kind::WorkgroupBytes:
    return true;
  case Expression::Kind::Dimension:
    return isBelow(lhs, plan.arguments.size()) &&
           isBelow(rhs, plan.arguments[lhs].shape.size());
  case Expression::Kind::Stride:
    return isBelow(lhs, tensors) &&
           isBelow(rhs, getParameter(plan, lhs).shape.size());
  case Expression::Kind::Offset:
    return isBelow(lhs, tensors);
  default:
    return isBinary(kind) && isBelow(lhs, id) && isBelow(rhs, id);
  }
}

static bool isValidParameter(const Plan &plan, const Parameter &parameter) {
  const std::vector<int64_t> &strides = parameter.strides;
  auto isValid = [](int64_t number) { return number >= kDynamicSize; };
  return static_cast<size_t>(parameter.type) < std::size(kElements) &&
         areExpressions(plan, parameter.shape) &&
         (strides.empty() || strides.size() == parameter.shape.size()) &&
         std::all_of(strides.begin(), strides.end(), isValid) &&
         isValid(parameter.offset);
}

static bool isValidArgument(const Plan &plan, size_t index) {
  const Parameter &argument = plan.arguments[index];
  if (!isValidParameter(plan, argument) ||
      (argument.isScalar && (!argument.shape.empty() || argument.offset != 0)))
    return false;
  for (size_t axis = 0; axis < argument.shape.size(); ++axis) {
    auto [kind, lhs, rhs] = plan.expressions[argument.shape[axis]];
    bool isStatic = kind == Expression::Kind::Constant && lhs >= 0;
    bool isDynamic = kind == Expression::Kind::Dimension &&
                     lhs == static_cast<int64_t>(index) &&
                     rhs == static_cast<int64_t>(axis);
    if (!isStatic && !isDynamic)
      return false;
  }
  return true;
}

static bool isValidResult(const Plan &plan, size_t index) {
  return isValidParameter(plan, plan.results[index]) &&
         !plan.results[index].isScalar;
}

static bool isValidRequirement(const Plan &plan, size_t index) {
  return plan.requirements[index].condition < plan.expressions.size();
}

static bool isValidLaunch(const Plan &plan, size_t index) {
  auto isInRange = [&](KernelArgument argument) {
    switch (argument.kind) {
    case KernelArgument::Kind::Argument:
      return argument.index < plan.arguments.size();
    case KernelArgument::Kind::Result:
      return argument.index < plan.results.size();
    case KernelArgument::Kind::Workspace:
    case KernelArgument::Kind::Integer:
      return argument.index < plan.expressions.size();
    }
    return false;
  };
  const Launch &launch = plan.launches[index];
  return !launch.kernel.empty() && areExpressions(plan, launch.grid) &&
         areExpressions(plan, launch.conditions) && launch.clusterSize != 0 &&
         std::count(launch.block.begin(), launch.block.end(), 0U) == 0 &&
         std::all_of(launch.arguments.begin(), launch.arguments.end(),
                     isInRange);
}

Status normc::runtime::verifyPlan(const Plan &plan) {
  struct Table {
    const char *noun;
    size_t size;
    bool (*isValid)(const Plan &, size_t);
  };
  const Table tables[] = {
      {"expression", plan.expressions.size(), isValidExpression},
      {"argument", plan.arguments.size(), isValidArgument},
      {"result", plan.results.size(), isValidResult},
      {"requirement", plan.requirements.size(), isValidRequirement},
      {"launch", plan.launches.size(), isValidLaunch},
  };
  auto invalid = [&](const std::string &part) {
    return Error{concat("the plan of @", plan.name, " has an invalid ", part)};
  };
  for (const Table &table : tables)
    for (size_t index = 0; index < table.size; ++index)
      if (!table.isValid(plan, index))
        return invalid(concat(table.noun, " ", index));
  if (plan.workspaceBytes >= plan.expressions.size())
    return invalid("workspace size");
  return {};
}
