//===- Sampling.cpp - Count a launch from some of its blocks --------------===//

#include "Execute/Sampling.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace normc;
using namespace normc::sim;

uint64_t sim::pickSample(uint64_t pick, uint64_t picks, uint64_t total) {
  uint64_t longer = total % picks;
  uint64_t first = (pick * (total / picks)) + std::min(pick, longer);
  uint64_t length = (total / picks) + (pick < longer);
  // A fixed stride could hit the same chunk of every row. Multiples of the
  // golden ratio fall in step with no period.
  double place = std::fmod((pick + 1) * llvm::numbers::phi, 1.0);
  return first + std::min<uint64_t>(place * length, length - 1);
}

void sim::scaleCounts(LaunchStatistics &statistics, double factor) {
  auto scale = [&](uint64_t &count) { count = std::llround(count * factor); };
  for (uint64_t *count :
       {&statistics.sharedBytes, &statistics.bankConflicts,
        &statistics.barriers, &statistics.atomics, &statistics.floatAtomics,
        &statistics.privateBytes, &statistics.instructions})
    scale(*count);
  for (auto &[address, buffer] : statistics.buffers) {
    for (Traffic *traffic : {&buffer.reads, &buffer.writes}) {
      scale(traffic->sectors);
      traffic->bytes = 0;
      for (auto &[width, bytes] : traffic->bytesByWidth) {
        scale(bytes);
        traffic->bytes += bytes;
      }
    }
  }
}
