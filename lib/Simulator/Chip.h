//===- Chip.h - What the simulator knows of a chip --------------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_CHIP_H
#define NORM_LIB_SIMULATOR_CHIP_H

#include "norm/Simulator/Simulator.h"

namespace normc::sim {

enum class Vendor : uint8_t { NVIDIA, AMD };

/// The fp8 types that a chip's instructions convert.
enum class Float8 : uint8_t { None, OCP, FNUZ };

constexpr unsigned kMaxSubgroupSize = 64;
constexpr unsigned kMaxBlockThreads = 1024;
constexpr unsigned kMaxBanks = 64;

struct Chip {
  std::string name;
  Vendor vendor = Vendor::NVIDIA;
  /// AMD's data-center line, whose cross-lane instructions differ from RDNA's.
  bool isGfx9 = false;
  unsigned subgroupSize = 32;
  /// The most shared memory that a kernel can declare statically.
  uint64_t sharedLimit = 0;
  /// Shared memory has this many banks, each four bytes wide.
  unsigned banks = 32;
  unsigned maxClusterSize = 1;
  /// Whether one instruction rounds to bf16.
  bool convertsToBF16 = true;
  /// Whether one instruction takes a maximum that keeps a NaN.
  bool hasMaximumWithNaN = true;
  Float8 float8 = Float8::None;

  runtime::DeviceLimits limits;
  uint64_t threadsPerProcessor = 0;
  uint64_t sharedPerProcessor = 0;
};

/// Goes by the family in `name`, so a new chip of a known family just works.
runtime::Result<Chip> describeChip(const std::string &name,
                                   const Options &options);

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_CHIP_H
