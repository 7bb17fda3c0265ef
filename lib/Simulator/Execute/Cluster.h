//===- Cluster.h - Blocks that are live together ----------------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_CLUSTER_H
#define NORM_LIB_SIMULATOR_CLUSTER_H

#include "Execute/Block.h"
#include "Execute/RaceDetector.h"

namespace normc::sim {

/// A launch without clusters has one block in each.
class Cluster {
public:
  explicit Cluster(LaunchState &launch);

  /// Starts over, as cluster `index` of the grid.
  void start(uint64_t index);

  /// Threads are numbered across the cluster, block after block.
  std::string describeThread(unsigned thread, const Block &from) const;

  /// Counts one thread's arrival at the cluster's barrier.
  void arrive();
  /// How many times every thread has arrived.
  uint32_t getCompletedPhases() const { return completedPhases; }

  /// An access by `thread` to another block's shared memory, which has to be
  /// there. Returns what is wrong with it, if anything.
  const char *visit(const Block &owner, const Thread &thread, const Site &site);
  /// Called once all threads of `block` have exited.
  void checkExit(const Block &block) const;

  /// Fails the launch, whose threads can go no further than this barrier.
  void reportStuckBarrier() const;

  LaunchState &launch;
  std::deque<Block> blocks;
  RaceDetector races;

private:
  struct Visit {
    const Thread *thread = nullptr;
    const Site *site = nullptr;
    /// The first phase of the barrier that follows it.
    uint32_t phase = 0;
  };

  /// The last visit to each block.
  std::vector<Visit> visits;
  uint32_t arrivals = 0;
  uint32_t completedPhases = 0;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_CLUSTER_H
