//===- PlanTables.cpp - A bundle as C initializers ------------------------===//

#include "PlanTables.h"

#include "CText.h"
#include "Format.h"

#include <algorithm>
#include <cstring>
#include <limits>

using namespace normc;
using namespace normc::runtime;

static std::vector<Parameter> getParameters(const Plan &plan) {
  std::vector<Parameter> parameters = plan.arguments;
  parameters.insert(parameters.end(), plan.results.begin(), plan.results.end());
  return parameters;
}

Capacities::Capacities(const Bundle &bundle) {
  auto raise = [](size_t &most, size_t size) { most = std::max(most, size); };
  for (const Program &program : bundle.programs) {
    size_t launches = 0;
    for (const Plan &plan : program.functions) {
      raise(parameters, plan.arguments.size() + plan.results.size());
      raise(expressions, plan.expressions.size());
      for (const Parameter &parameter : getParameters(plan))
        raise(rank, parameter.shape.size());
      for (const Launch &launch : plan.launches)
        raise(kernelArguments, launch.arguments.size());
      launches += plan.launches.size();
    }
    raise(kernels, launches);
  }
}

static std::string spellNumber(int64_t number) {
  // C has no negative literals, and this one's magnitude fits no signed type.
  return number == std::numeric_limits<int64_t>::min() ? "INT64_MIN"
                                                       : std::to_string(number);
}

template <typename... Fields>
static std::string spellRecord(const Fields &...fields) {
  return concat("{",
                join(std::array{concat(std::boolalpha, fields)...},
                     [](const std::string &field) { return field; }),
                "}");
}

/// A pointer to `items`, with `gap` before each. C has no empty arrays.
template <typename Item, typename Spell>
static std::string spellArray(const char *type, const std::vector<Item> &items,
                              Spell spell, const char *gap = "") {
  if (items.empty())
    return "NULL";
  return concat(
      "(const ", type, "[]){",
      join(items, [&](const Item &item) { return gap + spell(item); }), "}");
}

static std::string spellExpression(const Expression &expression) {
  // Indexed by `Expression::Kind`.
  constexpr const char *kKinds[] = {
      "Constant",    "Dimension",  "Add",        "Multiply",
      "FloorDivide", "CeilDivide", "Modulo",     "Minimum",
      "Maximum",     "Equal",      "Less",       "And",
      "Stride",      "Offset",     "Processors", "WorkgroupBytes"};
  static_assert(std::size(kKinds) ==
                static_cast<size_t>(Expression::Kind::WorkgroupBytes) + 1);
  return spellRecord(kKinds[static_cast<size_t>(expression.kind)],
                     spellNumber(expression.lhs), spellNumber(expression.rhs));
}

static std::string spellParameter(const Parameter &parameter) {
  return spellRecord(toCString(getName(parameter.type)),
                     getByteWidth(parameter.type), parameter.isScalar,
                     parameter.shape.size(),
                     spellArray("uint32_t", parameter.shape, spellNumber),
                     spellArray("int64_t", parameter.strides, spellNumber),
                     spellNumber(parameter.offset));
}

static std::string spellRequirement(const Requirement &requirement) {
  return spellRecord(requirement.condition, toCString(requirement.message),
                     toCString(requirement.location));
}

static std::string spellLaunch(const Plan &plan, const Launch &launch,
                               size_t kernel) {
  auto spellArgument = [&](KernelArgument argument) {
    using Kind = KernelArgument::Kind;
    if (argument.kind == Kind::Result)
      argument.index += plan.arguments.size();
    return spellRecord(argument.kind == Kind::Workspace ? "FromWorkspace"
                       : argument.kind == Kind::Integer ? "FromExpression"
                                                        : "FromParameter",
                       argument.index);
  };
  return spellRecord(
      kernel, spellRecord(join(launch.grid, spellNumber)),
      spellRecord(join(launch.block, spellNumber)), launch.clusterSize,
      launch.workgroupBytes, launch.isCooperative, launch.isDependent,
      launch.conditions.size(),
      spellArray("uint32_t", launch.conditions, spellNumber),
      launch.arguments.size(),
      spellArray("KernelArgument", launch.arguments, spellArgument));
}

/// Adds the plan's launches to `kernels`.
static std::string spellPlan(const Plan &plan, std::vector<Launch> &kernels) {
  constexpr const char *kLine = "\n      ";
  auto addLaunch = [&](const Launch &launch) {
    kernels.push_back(launch);
    return spellLaunch(plan, launch, kernels.size() - 1);
  };
  std::vector<Parameter> parameters = getParameters(plan);
  return spellRecord(
      toCString(plan.name), toCString(plan.location), plan.expressions.size(),
      spellArray("Expression", plan.expressions, spellExpression, kLine),
      plan.arguments.size(), parameters.size(),
      spellArray("Parameter", parameters, spellParameter, kLine),
      plan.requirements.size(),
      spellArray("Requirement", plan.requirements, spellRequirement, kLine),
      plan.workspaceBytes, plan.launches.size(),
      spellArray("Launch", plan.launches, addLaunch, kLine));
}

/// Words keep an ELF file aligned, and compile faster than bytes. They end in
/// the zero that PTX needs.
static std::string spellCode(const std::string &code) {
  constexpr size_t kWordsInLine = 4;
  std::vector<uint64_t> words(code.size() / sizeof(uint64_t) + 1);
  std::memcpy(words.data(), code.data(), code.size());
  std::ostringstream text;
  text << "(const uint64_t[]){" << std::hex;
  for (size_t i = 0; i < words.size(); ++i)
    text << (i % kWordsInLine ? "0x" : "\n    0x") << words[i] << ",";
  return text.str() + "}";
}

static std::string spellProgram(const Program &program) {
  constexpr const char *kLine = "\n    ";
  std::vector<Launch> kernels;
  std::string plans = spellArray(
      "Plan", program.functions,
      [&](const Plan &plan) { return spellPlan(plan, kernels); }, kLine);
  auto spellKernel = [](const Launch &launch) {
    return spellRecord(toCString(launch.kernel), launch.workgroupBytes != 0);
  };
  const char *format = program.format == CodeFormat::PTX     ? "PTX"
                       : program.format == CodeFormat::Cubin ? "Cubin"
                                                             : "HSACO";
  return "\n  " + spellRecord(toCString(program.chip), format,
                              spellCode(program.code), kernels.size(),
                              spellArray("Kernel", kernels, spellKernel, kLine),
                              plans);
}

std::string normc::definePrograms(const Bundle &bundle) {
  return concat("static const Program programs[] = {",
                join(bundle.programs, spellProgram), "};\n");
}
