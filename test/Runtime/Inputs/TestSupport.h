//===- TestSupport.h - Plans and printing for the tests ---------*- C++ -*-===//
//
// Each test program prints what happened, for FileCheck to judge.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_TEST_RUNTIME_TESTSUPPORT_H
#define NORM_TEST_RUNTIME_TESTSUPPORT_H

#include "norm/Runtime/Invocation.h"

#include <iostream>

namespace normc::runtime {

/// Prints `label: ok`, or the error and its location.
template <typename Outcome>
void show(const std::string &label, const Outcome &outcome) {
  std::cout << label << ": ";
  if (outcome.ok())
    std::cout << "ok";
  else
    std::cout << "[" << outcome.error().location << "] "
              << outcome.error().message;
  std::cout << std::endl;
}

/// Ends the test if a step that it only relies on fails.
template <typename T>
T take(Result<T> result) {
  if (!result.ok()) {
    show("unexpected", result);
    std::exit(EXIT_FAILURE);
  }
  return std::move(*result);
}

/// It leaves `getLimits` alone, as older modules do.
class PrintingModule : public Module {
public:
  Status launch(const std::string &kernel, const KernelCall &call,
                Stream stream) override {
    std::cout << kernel;
    for (const auto &extent : {call.grid, call.block})
      std::cout << " " << extent[0] << "x" << extent[1] << "x" << extent[2];
    if (call.clusterSize != 1)
      std::cout << " cluster " << call.clusterSize;
    if (call.workgroupBytes != 0)
      std::cout << " shared " << call.workgroupBytes;
    std::cout << (call.isCooperative ? " cooperative" : "")
              << (call.isDependent ? " dependent" : "");
    std::cout << " on " << stream << ":";
    for (auto [bits, size] : call.arguments)
      std::cout << " " << static_cast<int64_t>(bits) << "/" << size;
    std::cout << "\n";
    return {};
  }
};

class LimitedModule final : public PrintingModule {
public:
  explicit LimitedModule(DeviceLimits limits) : limits(limits) {}
  DeviceLimits getLimits() const override { return limits; }

private:
  DeviceLimits limits;
};

inline ExpressionId append(Plan &plan, Expression::Kind kind, int64_t lhs,
                           int64_t rhs = 0) {
  plan.expressions.push_back({kind, lhs, rhs});
  return plan.expressions.size() - 1;
}

/// `@scale(tensor<?x4xf32>, tensor<?xf32>, f16) -> tensor<?x4xf32>`, with a
/// block for every 8 rows and 32 bytes of workspace for each block.
inline Plan makeScalePlan() {
  using Kind = Expression::Kind;
  using Source = KernelArgument::Kind;
  Plan plan;
  plan.name = "scale";
  plan.location = "in.mlir:1:1";
  ExpressionId rows = append(plan, Kind::Dimension, 0, 0);
  ExpressionId weights = append(plan, Kind::Dimension, 1, 0);
  auto constant = [&](int64_t n) { return append(plan, Kind::Constant, n); };
  ExpressionId one = constant(1);
  ExpressionId four = constant(4);
  ExpressionId blocks = append(plan, Kind::CeilDivide, rows, constant(8));
  plan.arguments = {{ElementType::F32, false, {rows, four}},
                    {ElementType::F32, false, {weights}},
                    {ElementType::F16, true, {}}};
  plan.results = {{ElementType::F32, false, {rows, four}}};
  plan.requirements = {{append(plan, Kind::Equal, rows, weights),
                        "expected one weight for each row", "in.mlir:2:3"}};
  plan.workspaceBytes = append(plan, Kind::Multiply, blocks, constant(32));
  plan.launches = {
      {"first",
       {blocks, one, one},
       {32, 2, 1},
       {{Source::Argument, 0},
        {Source::Argument, 2},
        {Source::Workspace, constant(16)},
        {Source::Integer, rows}}},
      {"second", {one, four, one}, {64, 1, 1}, {{Source::Result, 0}}}};
  return plan;
}

/// `@view(x) -> y`, on `tensor<?x?xf32, strided<[?, 1], offset: ?>>`. It runs
/// `grid` if the device has 4 processors and 64 KiB for a block, or else
/// `aligned` if the offset of x is a multiple of 4, or else `general`.
inline Plan makeViewPlan() {
  using Kind = Expression::Kind;
  using Source = KernelArgument::Kind;
  Plan plan;
  plan.name = "view";
  auto constant = [&](int64_t n) { return append(plan, Kind::Constant, n); };
  ExpressionId zero = constant(0);
  ExpressionId one = constant(1);
  auto isZero = [&](ExpressionId id) {
    return append(plan, Kind::Equal, id, zero);
  };
  auto exceeds = [&](ExpressionId id, int64_t n) {
    return append(plan, Kind::Less, constant(n), id);
  };
  ExpressionId rows = append(plan, Kind::Dimension, 0, 0);
  ExpressionId columns = append(plan, Kind::Dimension, 0, 1);
  plan.arguments = plan.results = {{ElementType::F32,
                                    false,
                                    {rows, columns},
                                    {kDynamicSize, 1},
                                    kDynamicSize}};

  ExpressionId offset = append(plan, Kind::Offset, 0);
  std::vector<KernelArgument> operands = {
      {Source::Argument, 0},
      {Source::Integer, offset},
      {Source::Integer, append(plan, Kind::Stride, 0, 0)},
      {Source::Result, 0},
      {Source::Integer, append(plan, Kind::Offset, 1)},
      {Source::Integer, append(plan, Kind::Stride, 1, 0)}};
  ExpressionId processors = append(plan, Kind::Processors, 0);
  ExpressionId hasProcessors = exceeds(processors, 3);
  ExpressionId fits =
      append(plan, Kind::And, hasProcessors,
             exceeds(append(plan, Kind::WorkgroupBytes, 0), 65535));
  ExpressionId isAligned =
      isZero(append(plan, Kind::Modulo, offset, constant(4)));
  // This divides by zero on a device with no cooperative launches.
  KernelArgument share = {Source::Integer,
                          append(plan, Kind::CeilDivide, rows, processors)};
  ExpressionId isSmall = isZero(fits);
  plan.launches = {{"grid",
                    {processors, one, one},
                    {32, 1, 1},
                    {share},
                    {fits},
                    1,
                    65536,
                    true},
                   {"aligned",
                    {rows, one, one},
                    {32, 1, 1},
                    operands,
                    {isSmall, isAligned},
                    2,
                    0,
                    false,
                    true},
                   {"general",
                    {rows, one, one},
                    {32, 1, 1},
                    operands,
                    {isSmall, isZero(isAligned)}}};
  return plan;
}

} // namespace normc::runtime

#endif // NORM_TEST_RUNTIME_TESTSUPPORT_H
