//===- RaceDetector.h - Find races on shared memory -------------*- C++ -*-===//
//
// Two accesses to a byte race when they come from different threads, one
// writes, one is not atomic, and no barrier lies between them. The order in
// which the simulator happens to run the threads plays no part.
//
// One detector serves a cluster, and numbers threads across it.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_SIMULATOR_RACEDETECTOR_H
#define NORM_LIB_SIMULATOR_RACEDETECTOR_H

#include "Kernel.h"

namespace normc::sim {

class RaceDetector {
public:
  struct Access {
    /// The thread's clock, which starts at 1: a blank entry precedes all.
    uint32_t time = 0;
    uint32_t thread = 0;
    uint32_t site = 0;
  };

  /// The time of an asynchronous copy that has not been waited for.
  static constexpr uint32_t kPending = UINT32_MAX;

  struct Race {
    uint64_t offset = 0;
    Access earlier;
  };

  /// Some bytes of the shared memory of block `rank`.
  struct Range {
    unsigned rank = 0;
    uint64_t offset = 0;
    uint64_t bytes = 0;
  };

  RaceDetector(const Kernel &kernel, unsigned blocks, unsigned blockThreads,
               uint64_t sharedBytes);

  /// Forgets the accesses of the last cluster.
  void startCluster();

  /// What `thread` has done so far will be ordered by the next `passBarrier`.
  void arrive(unsigned thread) { arrivals[thread] = ++clocks[thread]; }
  void passBarrier(unsigned rank);

  /// Orders the accesses of some lanes of one subgroup among themselves.
  void synchronizeLanes(unsigned firstThread, uint64_t lanes);

  /// A phase of the cluster's barrier passes on what a thread had released when
  /// it arrived, to the threads that wait for that phase.
  void release(unsigned thread) { releases[thread] = ++clocks[thread]; }
  void arriveInCluster(unsigned thread, uint32_t phase);
  void waitInCluster(unsigned thread, uint32_t phase) {
    phases[thread] = phase;
  }

  std::optional<Race> record(unsigned thread, const Site &site, Range range);

  /// Marks a recorded write as in flight, or as having landed just now.
  void setPending(unsigned thread, Range range, bool isPending);

private:
  /// Accesses that do not race with each other. Any thread differs from one of
  /// two, so two stand for all.
  using Witnesses = std::array<Access, 2>;

  struct History {
    Access write;
    Witnesses reads;
  };
  struct AtomicHistory {
    Witnesses reads;
    Witnesses writes;
  };

  /// No thread gets more than two phases ahead of the one that another has
  /// last waited for.
  static constexpr unsigned kLivePhases = 4;

  /// What a barrier between two threads has to span.
  enum class Scope : uint8_t { Subgroup, Block, Cluster };
  Scope getScope(unsigned lhs, unsigned rhs) const;
  size_t getGranule(unsigned rank, uint64_t offset) const {
    return (rank * granules) + (offset >> granuleBits);
  }
  bool precedes(const Access &access, unsigned thread) const;
  const Access *findConflict(size_t granule, AccessKind kind,
                             unsigned thread) const;
  void addWitness(Witnesses &witnesses, const Access &access) const;

  unsigned subgroupSize;
  unsigned blockThreads;
  unsigned granuleBits;
  /// How many each block has. The bytes of one are always accessed together.
  size_t granules;
  std::vector<History> histories;
  /// Empty if the kernel has no use for them.
  std::vector<AtomicHistory> atomicHistories;

  /// These are indexed by thread.
  std::vector<uint8_t> ranks;
  std::vector<uint32_t> clocks;
  std::vector<uint32_t> arrivals;
  std::vector<uint32_t> releases;
  /// The last phase of the cluster's barrier that it has seen, from 1.
  std::vector<uint32_t> phases;
  /// The time before which its block has seen its accesses.
  std::vector<uint32_t> seenByBlock;
  /// The same, for those that have seen each phase.
  std::array<std::vector<uint32_t>, kLivePhases> seenByPhase;
  /// The same, for each thread and each lane of its subgroup. Empty until the
  /// first subgroup barrier.
  std::vector<uint32_t> seenByLane;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_RACEDETECTOR_H
