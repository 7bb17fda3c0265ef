//===- Cluster.cpp - Blocks that are live together ------------------------===//
//
// Whether a peer has started or exited is judged by the barriers that were
// passed, so the order in which the blocks happened to run plays no part.
//
//===----------------------------------------------------------------------===//

#include "Execute/Cluster.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace normc::sim;
using llvm::formatv;

Cluster::Cluster(LaunchState &launch)
    : launch(launch),
      races(launch.kernel, launch.call.clusterSize,
            getVolume(launch.call.block), launch.statistics.workgroupBytes),
      visits(launch.call.clusterSize) {
  for (unsigned rank = 0; rank < launch.call.clusterSize; ++rank)
    blocks.emplace_back(*this, rank);
}

void Cluster::start(uint64_t index) {
  arrivals = completedPhases = 0;
  llvm::fill(visits, Visit());
  races.startCluster();
  for (Block &block : blocks)
    block.start((index * blocks.size()) + block.rank);
}

std::string Cluster::describeThread(unsigned thread, const Block &from) const {
  const Block &block = blocks[thread / from.threads.size()];
  std::string text = block.describeThread(thread % from.threads.size());
  return &block == &from ? text : text + " of block " + toString(block.id);
}

void Cluster::arrive() {
  if (++arrivals < blocks.size() * blocks.front().threads.size())
    return;
  arrivals = 0;
  ++completedPhases;
}

const char *Cluster::visit(const Block &owner, const Thread &thread,
                           const Site &site) {
  if (thread.clusterWaits == 0)
    return "may not have started: no cluster barrier has been passed";
  if (owner.liveThreads == 0)
    return "has exited";
  if (Visit &last = visits[owner.rank]; thread.clusterArrivals >= last.phase)
    last = {&thread, &site, thread.clusterArrivals + 1};
  return nullptr;
}

void Cluster::checkExit(const Block &block) const {
  const Visit &last = visits[block.rank];
  if (llvm::any_of(block.threads, [&](const Thread &thread) {
        return thread.clusterWaits >= last.phase;
      }))
    return;
  last.thread->block->fail(
      last.thread->index, *last.site,
      formatv("{0} in the shared memory of block {1}, which may have exited: "
              "it waits at no cluster barrier afterwards",
              last.site->name, toString(block.id)));
}

void Cluster::reportStuckBarrier() const {
  const Thread *waiting = nullptr;
  const Thread *absent = nullptr;
  for (const Block &block : blocks) {
    for (const Thread &thread : block.threads) {
      if (!waiting && thread.state == Thread::State::AtCluster)
        waiting = &thread;
      if (!absent && thread.clusterArrivals == completedPhases)
        absent = &thread;
    }
  }
  waiting->block->fail(
      waiting->index, *waiting->waitingAt,
      formatv("divergent cluster barrier: {0} of {1} threads arrive, but {2} "
              "{3}",
              arrivals, blocks.size() * blocks.front().threads.size(),
              describeThread(absent->indexInCluster, *waiting->block),
              absent->waitingAt ? "waits at " + absent->waitingAt->name
                                : "has exited"));
}
