//===- BlockScheduler.cpp - Run the threads of a cluster ------------------===//

#include "Execute/BlockScheduler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace normc;
using namespace normc::sim;
using llvm::formatv;

BlockScheduler::BlockScheduler(LaunchState &launch, std::mt19937_64 &random)
    : launch(launch), random(random), blockTurns(launch.call.clusterSize),
      subgroupTurns(llvm::divideCeil(getVolume(launch.call.block),
                                     launch.kernel.chip.subgroupSize)),
      laneTurns(launch.kernel.chip.subgroupSize) {}

bool BlockScheduler::waitsOutside(const Thread &thread) {
  return thread.state == Thread::State::Spinning ||
         thread.state == Thread::State::AtCluster;
}

void BlockScheduler::arrange(std::vector<unsigned> &turns) {
  std::iota(turns.begin(), turns.end(), 0);
  if (launch.options.order == ThreadOrder::Reverse)
    std::reverse(turns.begin(), turns.end());
  else if (launch.options.order == ThreadOrder::Shuffled)
    llvm::shuffle(turns.begin(), turns.end(), random);
}

const Thread *BlockScheduler::advance(Cluster &cluster) {
  for (Block &block : cluster.blocks)
    for (Thread &thread : block.threads)
      if (thread.state == Thread::State::Spinning)
        thread.state = Thread::State::Ready;

  do {
    arrange(blockTurns);
    for (unsigned rank : blockTurns) {
      runBlock(cluster.blocks[rank]);
      if (launch.fault)
        return nullptr;
    }
    if (llvm::none_of(cluster.blocks, std::mem_fn(&Block::liveThreads)))
      return nullptr;
  } while (releaseClusterBarrier(cluster));

  for (const Block &block : cluster.blocks)
    for (const Thread &thread : block.threads)
      if (thread.state == Thread::State::Spinning)
        return &thread;
  cluster.reportStuckBarrier();
  return nullptr;
}

void BlockScheduler::reportDeadlock(const Thread &thread) const {
  thread.block->fail(
      thread.index, *thread.waitingAt,
      formatv("deadlock: it repeats its {0} of a value that no running thread "
              "changes{1}",
              thread.waitingAt->name,
              launch.call.isCooperative
                  ? ""
                  : "; only a cooperative launch runs all its blocks at once"));
}

bool BlockScheduler::releaseClusterBarrier(Cluster &cluster) {
  bool released = false;
  for (Block &block : cluster.blocks) {
    for (Thread &thread : block.threads) {
      if (thread.state != Thread::State::AtCluster ||
          thread.clusterArrivals > cluster.getCompletedPhases())
        continue;
      thread.state = Thread::State::Ready;
      released = true;
    }
  }
  return released;
}

void BlockScheduler::runBlock(Block &block) {
  do {
    arrange(subgroupTurns);
    arrange(laneTurns);
    for (unsigned subgroup : subgroupTurns) {
      runSubgroup(Subgroup(block.threads)
                      .drop_front(subgroup * laneTurns.size())
                      .take_front(laneTurns.size()));
      if (launch.fault)
        return;
    }
  } while (releaseBarrier(block));
}

void BlockScheduler::runSubgroup(Subgroup subgroup) {
  auto isReady = [](const Thread &thread) {
    return thread.state == Thread::State::Ready;
  };
  do {
    for (unsigned lane : laneTurns) {
      if (lane >= subgroup.size() || !isReady(subgroup[lane]))
        continue;
      subgroup[lane].fiber.resume();
      if (launch.fault)
        return;
    }
    launch.traffic.flush();
  } while (llvm::any_of(subgroup, isReady) || releaseCollectives(subgroup));
}

bool BlockScheduler::releaseCollectives(Subgroup subgroup) {
  // A lane that waits for another block may yet come to the collective.
  if (llvm::any_of(subgroup, waitsOutside))
    return false;

  uint64_t waiting = 0;
  uint64_t live = 0;
  for (const Thread &thread : subgroup) {
    if (thread.state == Thread::State::AtCollective)
      waiting |= laneBit(thread.lane);
    if (thread.state != Thread::State::Exited)
      live |= laneBit(thread.lane);
  }

  auto keepEarliest = [&](uint64_t &kept, uint64_t group) {
    if (!kept || subgroup[firstLane(group)].waitingAt->id <
                     subgroup[firstLane(kept)].waitingAt->id)
      kept = group;
  };
  bool released = false;
  uint64_t deferred = 0;
  uint64_t stuck = 0;
  while (waiting) {
    const Thread &leader = subgroup[firstLane(waiting)];
    uint64_t group = 0;
    uint64_t needed = leader.collective.members & live;
    for (unsigned lane : LaneRange{waiting}) {
      const Thread &thread = subgroup[lane];
      if (thread.waitingAt != leader.waitingAt ||
          thread.collective.members != leader.collective.members)
        continue;
      group |= laneBit(lane);
      needed |= thread.collective.sources;
    }
    waiting &= ~group;

    if (needed & ~group) {
      keepEarliest(stuck, group);
    } else if (leader.collective.seesActiveLanes) {
      // Hardware reconverges, so let the others catch up first.
      keepEarliest(deferred, group);
    } else {
      release(subgroup, group);
      released = true;
    }
  }

  if (released)
    return true;
  if (deferred)
    release(subgroup, deferred);
  else if (stuck)
    reportAbsentLane(subgroup, stuck, ~live);
  return deferred != 0;
}

void BlockScheduler::release(Subgroup subgroup, uint64_t lanes) {
  if (subgroup[firstLane(lanes)].collective.ordersMemory)
    subgroup.front().block->cluster.races.synchronizeLanes(
        subgroup.front().indexInCluster, lanes);
  for (unsigned lane : LaneRange{lanes}) {
    Thread &thread = subgroup[lane];
    thread.published = thread.collective.value;
    thread.outcome = lanes;
    thread.state = Thread::State::Ready;
  }
}

void BlockScheduler::reportAbsentLane(Subgroup subgroup, uint64_t group,
                                      uint64_t exited) {
  for (unsigned lane : LaneRange{group}) {
    const Thread &thread = subgroup[lane];
    uint64_t unread = thread.collective.sources & ~group;
    uint64_t absent =
        unread ? unread : thread.collective.members & ~exited & ~group;
    if (!absent)
      continue;

    const Block &block = *thread.block;
    unsigned other = firstLane(absent);
    std::string why;
    if (other >= subgroup.size())
      why = formatv("is beyond the block's {0} threads", block.threads.size());
    else if (subgroup[other].state == Thread::State::Exited)
      why = "has exited";
    else if (subgroup[other].waitingAt == thread.waitingAt)
      why = formatv("gave member mask {0:x8} instead of {1:x8}",
                    subgroup[other].collective.members,
                    thread.collective.members);
    else
      why = "is elsewhere, at " + subgroup[other].waitingAt->name;
    block.fail(thread.index, *thread.waitingAt,
               formatv("divergent collective: {0} in lane {1} {2} lane {3}, "
                       "which {4}",
                       thread.waitingAt->name, lane,
                       unread ? "reads" : "waits for", other, why));
    return;
  }
}

bool BlockScheduler::releaseBarrier(Block &block) {
  auto first = llvm::find_if(block.threads, [](const Thread &thread) {
    return thread.state == Thread::State::AtBarrier;
  });
  if (first == block.threads.end())
    return false;

  auto isThere = [&](const Thread &thread) {
    return thread.waitingAt == first->waitingAt;
  };
  auto absent = llvm::find_if_not(block.threads, isThere);
  if (absent != block.threads.end()) {
    if (llvm::any_of(block.threads, waitsOutside))
      return false;
    block.fail(
        first->index, *first->waitingAt,
        formatv("divergent barrier: {0} of {1} threads reach it, but {2} {3}",
                llvm::count_if(block.threads, isThere), block.threads.size(),
                block.describeThread(absent->index),
                absent->waitingAt ? "waits at another" : "has exited"));
    return false;
  }

  uint64_t votes = 0;
  for (const Thread &thread : block.threads)
    votes += thread.collective.value;
  for (Thread &thread : block.threads) {
    thread.outcome = votes;
    thread.state = Thread::State::Ready;
  }
  block.cluster.races.passBarrier(block.rank);
  ++launch.statistics.barriers;
  return true;
}
