//===- RaceDetector.cpp - Find races on shared memory ---------------------===//

#include "Execute/RaceDetector.h"

#include "Execute/Lanes.h"

#include <algorithm>

using namespace normc::sim;

RaceDetector::RaceDetector(const Kernel &kernel, unsigned blocks,
                           unsigned blockThreads, uint64_t sharedBytes)
    : subgroupSize(kernel.chip.subgroupSize), blockThreads(blockThreads),
      granuleBits(llvm::countr_zero(kernel.sharedGranule)),
      granules(sharedBytes >> granuleBits), histories(blocks * granules),
      atomicHistories(kernel.hasSharedAtomics ? histories.size() : 0),
      clocks(size_t{blocks} * blockThreads), arrivals(clocks.size()),
      phases(clocks.size()) {
  for (unsigned rank = 0; rank < blocks; ++rank)
    ranks.insert(ranks.end(), blockThreads, rank);
}

void RaceDetector::startCluster() {
  for (unsigned thread = 0; thread < clocks.size(); ++thread)
    arrive(thread);
  seenByBlock = releases = arrivals;
  seenByPhase.fill(arrivals);
  std::fill(phases.begin(), phases.end(), 0);
}

void RaceDetector::passBarrier(unsigned rank) {
  size_t first = size_t{rank} * blockThreads;
  std::copy_n(&arrivals[first], blockThreads, &seenByBlock[first]);
  uint32_t *seen = &phases[first];
  std::fill_n(seen, blockThreads, *std::max_element(seen, seen + blockThreads));
}

void RaceDetector::arriveInCluster(unsigned thread, uint32_t phase) {
  seenByPhase[phase % kLivePhases][thread] = releases[thread];
}

void RaceDetector::synchronizeLanes(unsigned firstThread, uint64_t lanes) {
  seenByLane.resize(clocks.size() * subgroupSize);
  auto getSeen = [&](unsigned lane) {
    return &seenByLane[size_t{firstThread + lane} * subgroupSize];
  };
  std::array<uint32_t, kMaxSubgroupSize> merged = {};
  for (unsigned lane : LaneRange{lanes}) {
    uint32_t *seen = getSeen(lane);
    seen[lane] = ++clocks[firstThread + lane];
    for (unsigned other = 0; other < subgroupSize; ++other)
      merged[other] = std::max(merged[other], seen[other]);
  }
  for (unsigned lane : LaneRange{lanes})
    std::copy_n(merged.begin(), subgroupSize, getSeen(lane));
}

RaceDetector::Scope RaceDetector::getScope(unsigned lhs, unsigned rhs) const {
  if (ranks[lhs] != ranks[rhs])
    return Scope::Cluster;
  unsigned first = ranks[lhs] * blockThreads;
  return ((lhs - first) ^ (rhs - first)) < subgroupSize ? Scope::Subgroup
                                                        : Scope::Block;
}

bool RaceDetector::precedes(const Access &access, unsigned thread) const {
  unsigned other = access.thread;
  if (other == thread)
    return access.time != kPending;
  if (ranks[other] == ranks[thread] && access.time < seenByBlock[other])
    return true;
  if (access.time < seenByPhase[phases[thread] % kLivePhases][other])
    return true;
  if (seenByLane.empty() || getScope(other, thread) != Scope::Subgroup)
    return false;
  unsigned lane = other % blockThreads % subgroupSize;
  return access.time < seenByLane[(size_t{thread} * subgroupSize) + lane];
}

const RaceDetector::Access *RaceDetector::findConflict(size_t granule,
                                                       AccessKind kind,
                                                       unsigned thread) const {
  const Access *conflict = nullptr;
  auto check = [&](const Witnesses &witnesses) {
    for (const Access &access : witnesses)
      if (!conflict && !precedes(access, thread))
        conflict = &access;
  };
  const History &history = histories[granule];
  if (!precedes(history.write, thread))
    return &history.write;
  if (kind != AccessKind::Read && kind != AccessKind::AtomicRead)
    check(history.reads);
  if (atomicHistories.empty())
    return conflict;
  if (kind == AccessKind::Read || kind == AccessKind::Write)
    check(atomicHistories[granule].writes);
  if (kind == AccessKind::Write)
    check(atomicHistories[granule].reads);
  return conflict;
}

void RaceDetector::addWitness(Witnesses &witnesses,
                              const Access &access) const {
  auto &[first, second] = witnesses;
  if (precedes(first, access.thread)) {
    first = access;
    return;
  }
  // Witnesses far apart outlast a barrier around either.
  if (getScope(first.thread, access.thread) >=
          getScope(first.thread, second.thread) ||
      precedes(second, access.thread))
    second = access;
}

std::optional<RaceDetector::Race>
RaceDetector::record(unsigned thread, const Site &site, Range range) {
  Access access{clocks[thread], thread, site.id};
  for (uint64_t byte = range.offset; byte < range.offset + range.bytes;
       byte += uint64_t{1} << granuleBits) {
    size_t granule = getGranule(range.rank, byte);
    if (const Access *conflict = findConflict(granule, site.access, thread))
      return Race{byte, *conflict};
    if (site.access == AccessKind::Write)
      histories[granule].write = access;
    else if (site.access == AccessKind::Read)
      addWitness(histories[granule].reads, access);
    else if (site.access == AccessKind::AtomicRead)
      addWitness(atomicHistories[granule].reads, access);
    else
      addWitness(atomicHistories[granule].writes, access);
  }
  return std::nullopt;
}

void RaceDetector::setPending(unsigned thread, Range range, bool isPending) {
  for (uint64_t byte = range.offset; byte < range.offset + range.bytes;
       byte += uint64_t{1} << granuleBits)
    histories[getGranule(range.rank, byte)].write.time =
        isPending ? kPending : clocks[thread];
}
