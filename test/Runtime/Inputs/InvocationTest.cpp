//===- InvocationTest.cpp - Evaluate plans and print their launches -------===//

#include "TestSupport.h"

#include <limits>

using namespace normc::runtime;
using Kind = Expression::Kind;

static size_t hostAllocations = 0;

void *operator new(size_t size) {
  ++hostAllocations;
  return std::malloc(size);
}
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, size_t) noexcept { std::free(memory); }

static std::vector<ValueType> makeTypes(int64_t rows) {
  return {{ElementType::F32, {rows, 4}},
          {ElementType::F32, {rows}},
          {ElementType::F16, {}, /*isScalar=*/true}};
}

static void testLaunches(const Plan &plan) {
  PrintingModule module;
  Invocation invocation = take(Invocation::create(plan, makeTypes(20)));
  std::cout << toString(invocation.getResultTypes()[0]) << ", workspace "
            << invocation.getWorkspaceBytes() << "\n";
  const Bindings good = {{1600, 3200, 77}, {4800}, 6400, 96};
  size_t before = hostAllocations;
  Status status =
      invocation.launch(module, good, reinterpret_cast<Stream>(0x50));
  std::cout << "allocations: " << hostAllocations - before << "\n";
  show("good", status);

  auto showWith = [&](const char *label, const Bindings &bindings) {
    show(label, invocation.launch(module, bindings, nullptr));
  };
  showWith("shared input", {{1600, 1600, 1}, {1920}, 2240, 96});
  showWith("count", {{1600, 3200}, {4800}, 6400, 96});
  showWith("small", {{1600, 3200, 1}, {4800}, 6400, 95});
  showWith("null", {{1600, 0, 1}, {4800}, 6400, 96});
  showWith("misaligned", {{1600, 3200, 1}, {4802}, 6400, 96});
  showWith("in place", {{1600, 3200, 1}, {1904}, 6400, 96});
  showWith("scratch", {{1600, 3200, 1}, {4800}, 4720, 96});

  show("empty", take(Invocation::create(plan, makeTypes(0)))
                    .launch(module, {{0, 0, 1}, {0}, 0, 0}, nullptr));
}

static void testArguments(const Plan &plan) {
  auto showWith = [&](const char *label, size_t index, const ValueType &type) {
    std::vector<ValueType> types = makeTypes(20);
    types[index] = type;
    show(label, Invocation::create(plan, types));
  };
  show("none", Invocation::create(plan, {}));
  showWith("size", 0, {ElementType::F32, {20, 5}});
  showWith("rank", 0, {ElementType::F32, {20}});
  showWith("element", 1, {ElementType::BF16, {20}});
  showWith("scalar", 2, {ElementType::F16, {}});
  showWith("negative", 1, {ElementType::F32, {-2}});
  showWith("requirement", 1, {ElementType::F32, {21}});
  show("huge", Invocation::create(plan, makeTypes(int64_t{1} << 60)));
  show("grid", Invocation::create(plan, makeTypes(int64_t{1} << 35)));

  Plan edited = plan;
  edited.workspaceBytes = append(edited, Kind::Multiply, 0, 0);
  show("workspace", Invocation::create(edited, makeTypes(int64_t{1} << 32)));
  edited.results[0].shape[1] = 0;
  show("result", Invocation::create(edited, makeTypes(int64_t{1} << 31)));
}

/// Passes each of `kinds`, applied to `lhs` and `rhs`, to a kernel.
static void showArithmetic(int64_t lhs, int64_t rhs,
                           const std::vector<Kind> &kinds) {
  Plan plan;
  plan.name = "f";
  plan.expressions = {{Kind::Constant, 0},
                      {Kind::Constant, 1},
                      {Kind::Constant, lhs},
                      {Kind::Constant, rhs}};
  plan.launches = {{"k", {1, 1, 1}, {1, 1, 1}, {}}};
  for (Kind kind : kinds)
    plan.launches[0].arguments.push_back(
        {KernelArgument::Kind::Integer, append(plan, kind, 2, 3)});
  Result<Invocation> invocation = Invocation::create(plan, {});
  PrintingModule module;
  if (!invocation.ok() || !invocation->launch(module, {}, nullptr).ok())
    show("undefined", invocation);
}

static void testArithmetic() {
  for (auto [lhs, rhs] : {std::pair(7, 2), {-7, 2}, {7, -2}, {6, 6}})
    showArithmetic(lhs, rhs,
                   {Kind::Add, Kind::Multiply, Kind::FloorDivide,
                    Kind::CeilDivide, Kind::Modulo, Kind::Minimum,
                    Kind::Maximum, Kind::Equal, Kind::Less, Kind::And});
  using Limits = std::numeric_limits<int64_t>;
  showArithmetic(Limits::max(), 2, {Kind::CeilDivide});
  showArithmetic(Limits::max(), 1, {Kind::Add});
  showArithmetic(Limits::max(), 2, {Kind::Multiply});
  showArithmetic(Limits::min(), -1, {Kind::FloorDivide});
  showArithmetic(1, 0, {Kind::Modulo});
}

static ValueType makeView(Shape shape, Shape strides, int64_t offset = 0) {
  return {ElementType::F32, std::move(shape), false, std::move(strides),
          offset};
}

static void testVariants(const Plan &plan) {
  Invocation invocation = take(
      Invocation::create(plan, {makeView({6, 5}, {8, 1}, 3)}, {{{7, 1}, 2}}));
  std::cout << toString(invocation.getResultTypes()[0]) << "\n";
  for (DeviceLimits limits : {DeviceLimits{4, 65536}, {3, 65536}, {4, 65535}})
    for (const std::string &kernel : take(invocation.getKernels(limits)))
      std::cout << "would launch " << kernel << "\n";

  PrintingModule small;
  LimitedModule large({4, 65536});
  const Bindings aligned = {{1600}, {3200}};
  const Bindings shifted = {{1604}, {3212}};
  size_t before = hostAllocations;
  bool ok = invocation.launch(small, aligned, nullptr).ok() &&
            invocation.launch(large, aligned, nullptr).ok() &&
            invocation.launch(small, shifted, nullptr).ok() &&
            invocation.launch(small, aligned, nullptr).ok();
  std::cout << "ok: " << ok << ", allocations: " << hostAllocations - before
            << "\n";

  // The argument spans bytes 1612 to 1792, and the result starts 8 bytes in.
  show("half", invocation.launch(small, {{1602}, {3200}}, nullptr));
  show("after", invocation.launch(small, {{1600}, {1784}}, nullptr));
  show("tail", invocation.launch(small, {{1600}, {1780}}, nullptr));
  show("before", invocation.launch(small, {{1600}, {1444}}, nullptr));
  show("same", invocation.launch(small, {{1600}, {1600}}, nullptr));

  Plan edited = plan;
  edited.requirements = {{plan.launches[0].conditions[0], "too small", ""}};
  invocation = take(Invocation::create(edited, {makeView({6, 5}, {})}));
  show("large device", invocation.launch(large, aligned, nullptr));
  show("small device", invocation.launch(small, aligned, nullptr));
  show("again", invocation.launch(small, aligned, nullptr));

  edited = plan;
  edited.workspaceBytes = plan.launches[1].arguments[1].index;
  show("workspace", take(Invocation::create(edited, {makeView({6, 5}, {})}))
                        .launch(small, shifted, nullptr));
}

static void testLayouts(const Plan &plan) {
  auto showWith = [&](const char *label, const ValueType &type,
                      const LayoutChoice &result = {}) {
    show(label, Invocation::create(plan, {type}, {result}));
  };
  showWith("broadcast", makeView({6, 5}, {0, 1}));
  showWith("one column", makeView({6, 1}, {3, 9}));
  showWith("empty", makeView({0, 5}, {3, 9}));
  showWith("count", makeView({6, 5}, {1}));
  showWith("static", makeView({6, 5}, {1, 6}));
  showWith("backwards", makeView({6, 5}, {-1, 1}, 8));
  showWith("offset", makeView({6, 5}, {}, -1));
  showWith("far", makeView({6, 5}, {int64_t{1} << 61, 1}));
  showWith("far offset", makeView({6, 5}, {}, int64_t{1} << 61));
  showWith("folded", makeView({6, 5}, {}), {{4, 1}});
  showWith("repeated", makeView({6, 5}, {}), {{0, 1}});
  show("layouts", Invocation::create(plan, {makeView({6, 5}, {})}, {{}, {}}));

  std::vector<ValueType> types = makeTypes(20);
  Plan dense = makeScalePlan();
  for (const ValueType &type :
       {makeView({20, 4}, {4, 1}), makeView({20, 4}, {8, 1}),
        makeView({20, 4}, {}, 4)}) {
    types[0] = type;
    show("dense", Invocation::create(dense, types));
  }

  constexpr int64_t kAny = kDynamicSize;
  for (const Shape &strides :
       {Shape{kAny, kAny, kAny}, {kAny, 8, 1}, {1, kAny, kAny}, {100, kAny, 1}})
    std::cout << toString(chooseLayout(
                     {ElementType::F16, false, {}, strides, 5}, {2, 3, 4}))
              << "\n";
}

int main() {
  Plan plan = makeScalePlan();
  testLaunches(plan);
  testArguments(plan);
  testArithmetic();
  testVariants(makeViewPlan());
  testLayouts(makeViewPlan());
}
