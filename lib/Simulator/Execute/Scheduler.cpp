//===- Scheduler.cpp - Run the blocks of a launch -------------------------===//

#include "Execute/Scheduler.h"

#include "Execute/Sampling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>
#include <set>

using namespace normc;
using namespace normc::sim;

Scheduler::Scheduler(LaunchState &launch)
    : launch(launch), random(launch.options.seed), threads(launch, random) {}

runtime::Status Scheduler::run() {
  uint64_t clusters = getVolume(launch.call.grid) / launch.call.clusterSize;
  uint64_t sampled =
      std::max(kMinSample, llvm::divideCeil(launch.options.sampledBlocks,
                                            uint64_t{launch.call.clusterSize}));
  if (!launch.options.chosenBlocks.empty())
    runChosen(clusters);
  else if (launch.options.sampledBlocks != 0 && sampled < clusters)
    runSample(clusters, sampled);
  else
    runAll(clusters);
  if (launch.fault)
    return *launch.fault;
  return {};
}

void Scheduler::runAll(uint64_t clusters) {
  // A grid can be too large to list, so it is walked with a coprime stride.
  uint64_t next = 0;
  uint64_t stride = 1;
  if (launch.options.order == ThreadOrder::Reverse) {
    next = stride = clusters - 1;
  } else if (launch.options.order == ThreadOrder::Shuffled) {
    next = random() % clusters;
    stride = random() % clusters;
    while (std::gcd(stride, clusters) != 1)
      ++stride;
  }

  for (uint64_t done = 0; done < clusters && !launch.fault; ++done) {
    start(next);
    if (!launch.call.isCooperative)
      finish();
    next = (next + stride) % clusters;
  }
  finish();
}

void Scheduler::runSample(uint64_t clusters, uint64_t sampled) {
  launch.statistics.sampledBlocks = sampled * launch.call.clusterSize;
  // The first and the last are often unlike the rest, and stand for no others.
  for (uint64_t pick = 0; pick < sampled - 2; ++pick)
    runAlone(1 + pickSample(pick, sampled - 2, clusters - 2));
  scaleCounts(launch.statistics,
              static_cast<double>(clusters - 2) / (sampled - 2));
  runAlone(0);
  runAlone(clusters - 1);
}

void Scheduler::runChosen(uint64_t clusters) {
  std::set<uint64_t> chosen;
  for (uint64_t block : launch.options.chosenBlocks)
    if (uint64_t index = block / launch.call.clusterSize; index < clusters)
      chosen.insert(index);
  launch.statistics.sampledBlocks = chosen.size() * launch.call.clusterSize;
  for (uint64_t index : chosen)
    runAlone(index);
  if (!chosen.empty())
    scaleCounts(launch.statistics,
                static_cast<double>(clusters) / chosen.size());
}

void Scheduler::runAlone(uint64_t index) {
  if (!launch.fault)
    start(index);
  finish();
}

void Scheduler::start(uint64_t index) {
  if (!spare)
    spare = std::make_unique<Cluster>(launch);
  for (const Block &block : spare->blocks) {
    if (block.stacks)
      continue;
    launch.fault = {llvm::formatv(
        "out of memory: kernel '{0}' needs {1} stacks of {2} bytes for each "
        "live block",
        launch.kernel.name, block.threads.size(), block.stackBytes)};
    return;
  }
  spare->start(index);
  if (threads.advance(*spare))
    spinning.push_back(std::move(spare));
}

void Scheduler::finish() {
  // A loop with a bound may poll in vain for a while, and then go on.
  constexpr unsigned kMaxIdleRounds = 256;
  unsigned idleRounds = 0;
  while (!spinning.empty() && !launch.fault) {
    launch.hasProgressed = launch.statistics.sampledBlocks &&
                           launch.driverMemory.completeBarrier();
    const Thread *spinner = nullptr;
    for (std::unique_ptr<Cluster> &cluster : spinning) {
      const Thread *thread = threads.advance(*cluster);
      if (launch.fault)
        return;
      if (!thread)
        spare = std::move(cluster);
      else if (!spinner)
        spinner = thread;
    }
    llvm::erase(spinning, nullptr);

    idleRounds = launch.hasProgressed ? 0 : idleRounds + 1;
    if (spinner && idleRounds == kMaxIdleRounds)
      threads.reportDeadlock(*spinner);
  }
}
