//===- Scheduler.h - Run the blocks of a launch -----------------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_SCHEDULER_H
#define NORM_LIB_SIMULATOR_SCHEDULER_H

#include "Execute/BlockScheduler.h"

namespace normc::sim {

/// Runs one cluster at a time. In a cooperative launch, those that spin stay
/// live while the rest start.
class Scheduler {
public:
  /// The launch must have passed `checkLaunch`.
  explicit Scheduler(LaunchState &launch);

  runtime::Status run();

private:
  void runAll(uint64_t clusters);
  void runSample(uint64_t clusters, uint64_t sampled);
  void runChosen(uint64_t clusters);

  /// Runs cluster `index` to its end, without the others.
  void runAlone(uint64_t index);

  /// Runs cluster `index` until it ends or spins.
  void start(uint64_t index);
  /// Runs the clusters that spin to their end.
  void finish();

  LaunchState &launch;
  std::mt19937_64 random;
  BlockScheduler threads;
  std::vector<std::unique_ptr<Cluster>> spinning;
  /// One that has ended, kept for its memory.
  std::unique_ptr<Cluster> spare;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_SCHEDULER_H
