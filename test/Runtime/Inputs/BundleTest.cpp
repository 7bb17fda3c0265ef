//===- BundleTest.cpp - Write, read, damage and choose from bundles -------===//

#include "TestSupport.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <sstream>

using namespace normc::runtime;

static Bundle makeBundle() {
  std::string binary("\0\1\2\xff", 4);
  return {{{"sm_90", CodeFormat::PTX, "// ptx", binary, {makeScalePlan()}},
           {"gfx942", CodeFormat::HSACO, binary, "", {}}}};
}

/// It uses everything that format version 2 added.
static Bundle makeViewBundle() {
  return {{{"sm_90", CodeFormat::PTX, "// ptx", "", {makeViewPlan()}}}};
}

/// It has a type that format version 3 added.
static Bundle makeFloat8Bundle() {
  Bundle bundle = makeBundle();
  bundle.programs[0].functions[0].results[0].type = ElementType::F8E5M2FNUZ;
  return bundle;
}

// The layout in docs/runtime.md, restated to forge files with a good checksum.
static constexpr size_t kVersionOffset = 8;
static constexpr size_t kChecksumOffset = 12;
static constexpr size_t kPayloadOffset = 28;

static std::string withChecksum(std::string bytes) {
  uint64_t hash = 14695981039346656037U;
  for (unsigned char byte : bytes.substr(kPayloadOffset))
    hash = (hash ^ byte) * 1099511628211U;
  return bytes.replace(kChecksumOffset, sizeof(hash),
                       reinterpret_cast<const char *>(&hash), sizeof(hash));
}

static void testHeader(const std::string &good) {
  show("empty", readBundle(""));
  show("text", readBundle("func.func @f()"));
  show("header", readBundle(good.substr(0, 20)));
  show("short", readBundle(good.substr(0, kPayloadOffset + 10)));
  show("long", readBundle(good + "x"));
  show("later", readBundle(std::string(good).replace(kVersionOffset, 1, "\4")));
  show("changed", readBundle(std::string(good).replace(40, 1, "?")));
}

/// Calls `visit` with each file that differs from `good` in one byte.
template <typename Visit>
static void forEachChange(const std::string &good, size_t start, Visit visit) {
  for (size_t offset = start; offset < good.size(); ++offset) {
    std::string bytes = good;
    for (int change = 1; change < 256; ++change) {
      bytes[offset] = static_cast<char>(good[offset] ^ change);
      visit(bytes);
    }
  }
}

static void testDamage(const std::string &good) {
  size_t accepted = 0;
  for (size_t size = 0; size < good.size(); ++size)
    accepted += readBundle(good.substr(0, size)).ok();
  forEachChange(good, 0, [&](const std::string &bytes) {
    accepted += readBundle(bytes).ok();
  });
  std::cout << "damaged files accepted: " << accepted << "\n";

  // With the checksum mended, the change reaches the parser and the evaluator.
  size_t refused = 0;
  size_t evaluated = 0;
  forEachChange(good, kPayloadOffset, [&](const std::string &bytes) {
    Result<Bundle> bundle = readBundle(withChecksum(bytes));
    refused += !bundle.ok();
    if (!bundle.ok())
      return;
    const Plan &plan = bundle->programs[0].functions[0];
    std::vector<ValueType> types;
    for (size_t index = 0; index < plan.arguments.size(); ++index) {
      Shape shape = getDeclaredType(plan, index).shape;
      std::replace(shape.begin(), shape.end(), kDynamicSize, int64_t{100});
      types.push_back(chooseLayout(plan.arguments[index], shape));
    }
    Result<Invocation> invocation = Invocation::create(plan, types);
    evaluated += invocation.ok() && invocation->getKernels({8, 1 << 20}).ok();
  });
  std::cout << "forged files: " << refused << " refused, " << evaluated
            << " evaluated\n";
}

static void testValidation() {
  auto showWith = [](const char *label,
                     const std::function<void(Plan &)> &edit) {
    Bundle bundle = makeBundle();
    edit(bundle.programs[0].functions[0]);
    show(label, readBundle(writeBundle(bundle)));
  };
  showWith("cycle", [](Plan &plan) { plan.expressions[5].lhs = 5; });
  showWith("axis", [](Plan &plan) { plan.expressions[1].rhs = 1; });
  showWith("borrowed size", [](Plan &plan) { plan.arguments[1].shape = {0}; });
  showWith("element",
           [](Plan &plan) { plan.results[0].type = ElementType{99}; });
  showWith("condition",
           [](Plan &plan) { plan.requirements[0].condition = 99; });
  showWith("operand",
           [](Plan &plan) { plan.launches[1].arguments[0].index = 1; });
  showWith("workspace", [](Plan &plan) { plan.workspaceBytes = 99; });
  showWith("strides", [](Plan &plan) { plan.arguments[0].strides = {1}; });
  showWith("offset", [](Plan &plan) { plan.results[0].offset = -2; });
  showWith("tensor", [](Plan &plan) {
    plan.expressions.back() = {Expression::Kind::Offset, 4};
  });
  showWith("guard", [](Plan &plan) { plan.launches[0].conditions = {99}; });
  showWith("cluster", [](Plan &plan) { plan.launches[0].clusterSize = 0; });
  show("format",
       readBundle(writeBundle({{{"sm_90", CodeFormat{7}, "", "", {}}}})));
}

static void testSelection() {
  Bundle bundle = {{{"gfx942", CodeFormat::HSACO, "hsaco", "", {}},
                    {"sm_80", CodeFormat::PTX, "ptx", "bitcode", {}},
                    {"sm_86", CodeFormat::Cubin, "cubin", "", {}},
                    {"sm_100", CodeFormat::PTX, "ptx", "bitcode", {}},
                    {"sm_100", CodeFormat::Cubin, "cubin", "", {}}}};
  for (const char *chip :
       {"gfx942", "sm_80", "sm_89", "sm_90", "sm_100", "sm_120", ""}) {
    const Program *program = take(selectProgram(bundle, chip));
    std::cout << "'" << chip << "' runs " << program->chip << " "
              << program->code << "\n";
  }
  show("older", selectProgram(bundle, "sm_75"));
  show("other", selectProgram(bundle, "gfx950"));
  show("stripped", selectProgram({{bundle.programs[0]}}, ""));

  Program program = makeBundle().programs[0];
  std::cout << "only: " << take(selectFunction(program, ""))->name << "\n";
  program.functions.emplace_back().name = "shift";
  std::cout << "named: " << take(selectFunction(program, "shift"))->name
            << "\n";
  show("unnamed", selectFunction(program, ""));
  show("unknown", selectFunction(program, "norm"));
}

/// Whether the file at `path` reads as the bundle that gives `bytes`.
static bool isStoredAs(const char *path, const std::string &bytes) {
  std::ostringstream stored;
  stored << std::ifstream(path, std::ios::binary).rdbuf();
  return writeBundle(take(readBundle(stored.str()))) == bytes;
}

/// `argv[1]` is `makeBundle`, as format version 1 stored it, `argv[2]` is
/// `makeViewBundle` in version 2, and `argv[3]` is `makeFloat8Bundle`.
int main(int argc, char **argv) {
  std::string good = writeBundle(makeBundle());
  std::string view = writeBundle(makeViewBundle());
  std::string float8 = writeBundle(makeFloat8Bundle());
  std::cout << std::boolalpha
            << "round trip: " << (writeBundle(take(readBundle(good))) == good)
            << "\nversion 1: " << isStoredAs(argv[1], good)
            << "\nversion 2: " << isStoredAs(argv[2], view)
            << "\nversion 3: " << isStoredAs(argv[3], float8)
            << "\nwritten as: " << int{view[kVersionOffset]} << ", with fp8 as "
            << int{float8[kVersionOffset]} << "\n";
  testHeader(good);
  testDamage(good);
  testDamage(view);
  testValidation();
  testSelection();
}
