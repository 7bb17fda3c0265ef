//===- BlockScheduler.h - Run the threads of a cluster ----------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_BLOCKSCHEDULER_H
#define NORM_LIB_SIMULATOR_BLOCKSCHEDULER_H

#include "Execute/Cluster.h"

#include "llvm/ADT/ArrayRef.h"

#include <random>

namespace normc::sim {

/// Runs each block until it can go no further, each subgroup until all its
/// lanes have reached a barrier or exited, and each lane until it has to wait.
class BlockScheduler {
public:
  BlockScheduler(LaunchState &launch, std::mt19937_64 &random);

  /// Returns a thread that spins, or null if the cluster has ended or faulted.
  /// The next call lets those that spin look again.
  const Thread *advance(Cluster &cluster);

  /// Fails the launch, because `thread` would spin for ever.
  void reportDeadlock(const Thread &thread) const;

private:
  using Subgroup = llvm::MutableArrayRef<Thread>;

  /// Whether it waits for something other than its subgroup or block's barrier.
  static bool waitsOutside(const Thread &thread);

  void arrange(std::vector<unsigned> &turns);
  void runBlock(Block &block);
  void runSubgroup(Subgroup subgroup);

  /// These return whether any thread can now go on.
  static bool releaseCollectives(Subgroup subgroup);
  bool releaseBarrier(Block &block);
  static bool releaseClusterBarrier(Cluster &cluster);

  static void release(Subgroup subgroup, uint64_t lanes);
  static void reportAbsentLane(Subgroup subgroup, uint64_t group,
                               uint64_t exited);

  LaunchState &launch;
  std::mt19937_64 &random;
  std::vector<unsigned> blockTurns;
  std::vector<unsigned> subgroupTurns;
  std::vector<unsigned> laneTurns;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_BLOCKSCHEDULER_H
