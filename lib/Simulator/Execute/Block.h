//===- Block.h - What the threads of a block share --------------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_BLOCK_H
#define NORM_LIB_SIMULATOR_BLOCK_H

#include "Execute/DriverMemory.h"
#include "Execute/Thread.h"
#include "Execute/TrafficCounter.h"

namespace normc::sim {

class Cluster;

/// What every block of a launch shares.
struct LaunchState {
  LaunchState(const Kernel &kernel, const runtime::KernelCall &call,
              const GlobalMemory &memory, DriverMemory &driverMemory,
              const Options &options, LaunchStatistics &statistics);

  const Kernel &kernel;
  const runtime::KernelCall &call;
  const GlobalMemory &memory;
  DriverMemory &driverMemory;
  const Options &options;
  LaunchStatistics &statistics;
  std::vector<uint64_t> arguments;
  /// The kernel's, with the size of the dynamic one filled in.
  std::vector<Variable> variables;
  std::vector<uint8_t> constantMemory;
  TrafficCounter traffic;
  /// Set by whatever could end another thread's spinning.
  bool hasProgressed = false;
  std::optional<runtime::Error> fault;
};

/// Reused for one block of the grid after another.
struct Block {
  Block(Cluster &cluster, unsigned rank);
  Block(const Block &) = delete;
  Block &operator=(const Block &) = delete;
  ~Block() = default;

  /// Makes the threads ready to run from the top, as block `index`.
  void start(uint64_t index);

  /// As in "thread (3, 0, 0)".
  std::string describeThread(unsigned thread) const;

  /// Records why the launch failed.
  void fail(unsigned thread, const Site &site,
            const std::string &message) const;

  LaunchState &launch;
  Cluster &cluster;
  unsigned rank;
  Dim3 id = {};
  std::vector<Thread> threads;
  unsigned liveThreads = 0;
  std::vector<uint8_t> sharedMemory;
  std::vector<uint8_t> privateMemory;
  size_t stackBytes;
  /// Null if the host had no room.
  HostPages stacks;
};

inline uint64_t getVolume(const Dim3 &size) {
  return uint64_t{size[0]} * size[1] * size[2];
}

/// The coordinates of `index` within `size`, with x varying fastest.
Dim3 delinearize(uint64_t index, const Dim3 &size);

/// As in "(3, 0, 0)".
std::string toString(const Dim3 &coordinates);

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_BLOCK_H
