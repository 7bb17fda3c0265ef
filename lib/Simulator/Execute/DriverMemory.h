//===- DriverMemory.h - What a driver sets up for a kernel ------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_DRIVERMEMORY_H
#define NORM_LIB_SIMULATOR_DRIVERMEMORY_H

#include "Execute/GlobalMemory.h"
#include "Kernel.h"

namespace normc::sim {

/// One buffer, which holds AMD's hidden arguments and either vendor's state of
/// a grid barrier.
class DriverMemory {
public:
  /// Fills it in for one launch.
  runtime::Status prepare(const Kernel &kernel, const runtime::KernelCall &call,
                          GlobalMemory &memory);

  /// Null until the first `prepare`.
  runtime::DeviceAddress getBuffer() const { return buffer; }

  /// What the kernel finds in `Register::DriverMemory`.
  runtime::DeviceAddress getRegister() const { return registerValue; }

  /// Adds the arrivals at the grid barrier of the blocks that did not run.
  /// Returns false if no block waits there.
  bool completeBarrier();

private:
  template <typename T>
  void write(uint64_t offset, T value);

  runtime::DeviceAddress buffer = 0;
  runtime::DeviceAddress registerValue = 0;
  uint8_t *bytes = nullptr;
  uint64_t barrierOffset = 0;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_DRIVERMEMORY_H
