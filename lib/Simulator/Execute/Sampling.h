//===- Sampling.h - Count a launch from some of its blocks ------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_SAMPLING_H
#define NORM_LIB_SIMULATOR_SAMPLING_H

#include "norm/Simulator/Simulator.h"

namespace normc::sim {

/// The first cluster, the last, and one between.
constexpr uint64_t kMinSample = 3;

/// Cuts the numbers below `total` into `picks` even runs, and returns one from
/// run `pick`.
uint64_t pickSample(uint64_t pick, uint64_t picks, uint64_t total);

void scaleCounts(LaunchStatistics &statistics, double factor);

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_SAMPLING_H
