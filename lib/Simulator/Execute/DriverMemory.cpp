//===- DriverMemory.cpp - What a driver sets up for a kernel --------------===//

#include "Execute/DriverMemory.h"

#include <cstring>

using namespace normc;
using namespace normc::sim;

// The hidden arguments of code objects 5 and 6.
static constexpr uint64_t kBlockCounts = 0;
static constexpr uint64_t kGroupSizes = 12;
static constexpr uint64_t kMultigridSync = 88;
static constexpr uint64_t kDynamicSharedSize = 120;

// The barrier's state follows them.
static constexpr uint64_t kBarrierState = 256;
static constexpr uint64_t kNVIDIABarrier = kBarrierState + 4;
static constexpr uint64_t kAMDBarrier = kBarrierState + 32;
static constexpr uint64_t kBytes = kBarrierState + 64;

template <typename T>
void DriverMemory::write(uint64_t offset, T value) {
  std::memcpy(bytes + offset, &value, sizeof(T));
}

runtime::Status DriverMemory::prepare(const Kernel &kernel,
                                      const runtime::KernelCall &call,
                                      GlobalMemory &memory) {
  if (!buffer) {
    runtime::Result<runtime::DeviceAddress> address = memory.allocate(kBytes);
    if (!address.ok())
      return address.error();
    buffer = *address;
    bytes = memory.translate(buffer, kBytes);
  }
  // Poison around the barrier's word, so that no other word can stand in.
  std::memset(bytes, 0, kBarrierState);
  std::memset(bytes + kBarrierState, kPoisonByte, kBytes - kBarrierState);
  bool isNVIDIA = kernel.chip.vendor == Vendor::NVIDIA;
  barrierOffset = isNVIDIA ? kNVIDIABarrier : kAMDBarrier;
  write<uint32_t>(barrierOffset, 0);

  runtime::DeviceAddress state =
      call.isCooperative ? buffer + kBarrierState : 0;
  registerValue = isNVIDIA ? state : buffer;
  if (isNVIDIA)
    return {};
  for (uint64_t axis = 0; axis < 3; ++axis) {
    write<uint32_t>(kBlockCounts + (4 * axis), call.grid[axis]);
    write<uint16_t>(kGroupSizes + (2 * axis), call.block[axis]);
  }
  write<uint32_t>(kDynamicSharedSize, call.workgroupBytes);
  if (!kernel.disclaimsGridBarrier)
    write(kMultigridSync, state);
  return {};
}

bool DriverMemory::completeBarrier() {
  // The arrivals of all blocks sum to the top bit.
  constexpr uint32_t kTopBit = uint32_t{1} << 31;
  uint32_t word = 0;
  if (bytes)
    std::memcpy(&word, bytes + barrierOffset, sizeof(word));
  if (word % kTopBit == 0)
    return false;
  write<uint32_t>(barrierOffset, ~word & kTopBit);
  return true;
}
