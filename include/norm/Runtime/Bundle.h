//===- Bundle.h - The .normc file -------------------------------*- C++ -*-===//

#ifndef NORM_RUNTIME_BUNDLE_H
#define NORM_RUNTIME_BUNDLE_H

#include "norm/Runtime/Plan.h"
#include "norm/Runtime/Result.h"

#include <string_view>

namespace normc::runtime {

/// The latest format that can be read or written.
constexpr uint32_t kBundleVersion = 3;

/// Stored in bundles: only append.
enum class CodeFormat : uint8_t { PTX, Cubin, HSACO };

/// A module, compiled for one chip.
struct Program {
  std::string chip;
  CodeFormat format = CodeFormat::PTX;
  std::string code;
  /// The optimized device IR, for the simulator. Empty when stripped.
  std::string bitcode;
  std::vector<Plan> functions;
};

struct Bundle {
  std::vector<Program> programs;
};

/// Whether `bytes` start as a bundle does.
bool isBundle(std::string_view bytes);

/// Writes format version 2, unless the bundle needs a later one.
std::string writeBundle(const Bundle &bundle);

/// Refuses a damaged bundle, and one from a later format version.
Result<Bundle> readBundle(std::string_view bytes);

/// The program of `bundle` that suits a device whose `getChip` is `chip`: that
/// chip's own, or else the latest that an NVIDIA driver accepts for it. For the
/// simulator, the first that has bitcode.
Result<const Program *> selectProgram(const Bundle &bundle,
                                      std::string_view chip);

/// The function called `name` or, if `name` is empty, the only one.
Result<const Plan *> selectFunction(const Program &program,
                                    std::string_view name);

} // namespace normc::runtime

#endif // NORM_RUNTIME_BUNDLE_H
