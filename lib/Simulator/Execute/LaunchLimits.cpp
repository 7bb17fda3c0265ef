//===- LaunchLimits.cpp - Refuse what a driver would refuse ---------------===//

#include "Execute/LaunchLimits.h"

#include "Execute/Block.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace normc;
using namespace normc::sim;
using llvm::formatv;

using Problem = std::optional<std::string>;

static Problem checkAxes(const char *what, const Dim3 &size, const Dim3 &limit,
                         const Chip &chip) {
  for (unsigned axis = 0; axis < 3; ++axis)
    if (size[axis] == 0 || size[axis] > limit[axis])
      return formatv("{0} size {1} along {2} is outside the range 1 to {3} "
                     "of {4}",
                     what, size[axis], "xyz"[axis], limit[axis], chip.name);
  return std::nullopt;
}

static Problem checkBlock(const Kernel &kernel, const Dim3 &block) {
  const Chip &chip = kernel.chip;
  Dim3 limit = {kMaxBlockThreads, kMaxBlockThreads,
                chip.vendor == Vendor::NVIDIA ? 64 : kMaxBlockThreads};
  if (Problem problem = checkAxes("block", block, limit, chip))
    return problem;

  uint64_t threads = getVolume(block);
  if (threads > kMaxBlockThreads)
    return formatv("a block of {0} threads exceeds the {1} of {2}", threads,
                   kMaxBlockThreads, chip.name);
  if (kernel.requiredBlock && block != *kernel.requiredBlock)
    return formatv("it requires a block of {0}, but got {1}",
                   toString(*kernel.requiredBlock), toString(block));
  if (threads < kernel.minThreads || threads > kernel.maxThreads)
    return formatv("it declares blocks of {0} to {1} threads, but got {2}",
                   kernel.minThreads, kernel.maxThreads, threads);
  return std::nullopt;
}

static Problem checkGrid(const Chip &chip, const runtime::KernelCall &call) {
  Dim3 limit = {INT32_MAX, UINT16_MAX, UINT16_MAX};
  // AMD's dispatch packet counts threads, not blocks, in 32 bits.
  if (chip.vendor == Vendor::AMD)
    for (unsigned axis = 0; axis < 3; ++axis)
      limit[axis] = std::min(limit[axis], UINT32_MAX / call.block[axis]);
  return checkAxes("grid", call.grid, limit, chip);
}

static Problem checkCluster(const Kernel &kernel,
                            const runtime::KernelCall &call) {
  Dim3 cluster = {call.clusterSize, 1, 1};
  if (Problem problem = checkAxes(
          "cluster", cluster, {kernel.chip.maxClusterSize, 1, 1}, kernel.chip))
    return problem;
  if (kernel.requiredCluster && cluster != *kernel.requiredCluster)
    return formatv("it requires a cluster of {0}, but got {1}",
                   toString(*kernel.requiredCluster), toString(cluster));
  if (call.grid[0] % call.clusterSize != 0)
    return formatv("grid size {0} along x is not a multiple of the cluster "
                   "size {1}",
                   call.grid[0], call.clusterSize);
  return std::nullopt;
}

/// Registers are not known here, so a real device may hold fewer blocks.
static Problem checkResidency(const Chip &chip, const runtime::KernelCall &call,
                              uint64_t sharedBytes) {
  constexpr uint64_t kMaxResidentBlocks = 32;
  uint64_t each = std::min(
      {kMaxResidentBlocks,
       chip.threadsPerProcessor /
           llvm::alignTo(getVolume(call.block), chip.subgroupSize),
       sharedBytes ? chip.sharedPerProcessor / sharedBytes : UINT64_MAX});
  if (getVolume(call.grid) <= each * chip.limits.processors)
    return std::nullopt;
  return formatv("the {0} blocks of a cooperative launch must all be resident, "
                 "but {1} processors hold {2} each",
                 getVolume(call.grid), chip.limits.processors, each);
}

static Problem checkArguments(const Kernel &kernel,
                              const runtime::KernelCall &call) {
  const std::vector<uint32_t> &sizes = kernel.parameterSizes;
  if (call.arguments.size() != sizes.size())
    return formatv("expected {0} arguments, but got {1}", sizes.size(),
                   call.arguments.size());
  for (size_t index = 0; index < sizes.size(); ++index)
    if (call.arguments[index].size != sizes[index])
      return formatv("expected argument {0} to have {1} bytes, but got {2}",
                     index, sizes[index], call.arguments[index].size);
  return std::nullopt;
}

static Problem findProblem(const Kernel &kernel,
                           const runtime::KernelCall &call) {
  if (kernel.sharedBytes > kernel.chip.sharedLimit)
    return formatv("{0} bytes of static shared memory exceed the {1} of {2}",
                   kernel.sharedBytes, kernel.chip.sharedLimit,
                   kernel.chip.name);
  uint64_t sharedBytes = kernel.sharedBytes + call.workgroupBytes;
  if (sharedBytes > kernel.chip.limits.workgroupBytes)
    return formatv("{0} bytes of static and {1} of dynamic shared memory "
                   "exceed the {2} of this {3}",
                   kernel.sharedBytes, call.workgroupBytes,
                   kernel.chip.limits.workgroupBytes, kernel.chip.name);
  if (Problem problem = checkBlock(kernel, call.block))
    return problem;
  if (Problem problem = checkGrid(kernel.chip, call))
    return problem;
  if (Problem problem = checkCluster(kernel, call))
    return problem;
  if (call.isCooperative)
    if (Problem problem = checkResidency(kernel.chip, call, sharedBytes))
      return problem;
  return checkArguments(kernel, call);
}

runtime::Status sim::checkLaunch(const Kernel &kernel,
                                 const runtime::KernelCall &call) {
  if (Problem problem = findProblem(kernel, call))
    return runtime::Error{"cannot launch kernel '" + kernel.name +
                          "': " + *problem};
  return {};
}
