//===- Thread.h - One GPU thread, as its hooks see it -----------*- C++ -*-===//
//
// Everything here runs on the thread's own fiber. A method that has to wait for
// other threads records why and suspends; the scheduler decides when it goes
// on.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_SIMULATOR_THREAD_H
#define NORM_LIB_SIMULATOR_THREAD_H

#include "Execute/Fiber.h"
#include "Execute/Lanes.h"
#include "Kernel.h"

#include "llvm/ADT/ArrayRef.h"

namespace normc::sim {

struct Block;

/// One lane's side of a subgroup collective.
struct Collective {
  /// NVIDIA's member mask: lanes that must take part unless they have exited.
  uint64_t members = 0;
  /// Lanes whose values are read, which must take part in any case.
  uint64_t sources = 0;
  uint32_t value = 0;
  /// Whether the outcome depends on which other lanes happen to take part.
  bool seesActiveLanes = false;
  bool ordersMemory = false;
};

class Thread {
public:
  /// Unlike the rest, these two are called from outside the fiber.
  void attach(Block &owner, unsigned indexInBlock);
  void start();

  /// Checks and counts an access, and returns the host address to make it at.
  void *access(const Site &site, uint64_t address, uint64_t bytes);

  /// Starts to copy `bytes`, at most 16, to shared memory. They are the
  /// `sourceBytes` at the host address `source`, and then zeros.
  void startCopy(const Site &site, uint64_t address, uint32_t bytes,
                 const void *source, uint32_t sourceBytes);
  /// Closes a group of copies.
  void commitCopies() { ++copyGroups; }
  /// Lands every closed group but the latest `groups`.
  void waitForCopies(uint32_t groups);

  /// Waits for the other lanes, and returns those that took part.
  uint64_t join(const Site &site, const Collective &part);
  /// What `otherLane` brought to the collective that just ended.
  uint32_t getValueOf(unsigned otherLane) const;
  /// Offers `value`, and returns what lane `source` offered.
  uint32_t exchange(const Site &site, uint32_t value, unsigned source,
                    uint64_t members = 0);

  /// The two halves of a block's barrier. `wait` returns the number of threads
  /// that passed a true `vote`.
  void arrive(const Site &site);
  uint32_t wait(const Site &site, bool vote = false);

  /// The two halves of the cluster's barrier. It orders only the accesses that
  /// were released before the arrival.
  void releaseAccesses();
  void arriveInCluster(const Site &site);
  void waitInCluster(const Site &site);

  /// Ends the launch with an error. The fiber is never resumed.
  [[noreturn]] void trap(const Site &site, const std::string &message);

  unsigned getLane() const { return lane; }
  unsigned getSubgroupSize() const;
  unsigned getBlockThreads() const;

private:
  friend class BlockScheduler;
  friend class Cluster;

  enum class State : uint8_t {
    Ready,
    AtCollective,
    AtBarrier,
    AtCluster,
    Spinning,
    Exited
  };

  struct Copy {
    uint64_t offset = 0;
    uint32_t bytes = 0;
    uint32_t group = 0;
    std::array<uint8_t, 16> data = {};
  };

  /// A read that a loop may be repeating.
  struct Poll {
    const Site *site = nullptr;
    uint64_t value = 0;
    const void *host = nullptr;
    /// The other polls that have come since, and how many may before this one
    /// is replaced.
    uint32_t age = 0;
    uint32_t maxAge = 0;
  };

  static void run(void *self);
  void suspend(State reason, const Site *site);
  void setRegister(Register which, llvm::ArrayRef<uint32_t> values);
  void *accessVariable(const Site &site, const Variable &variable,
                       uint64_t address, uint64_t bytes);
  void *accessShared(const Site &site, const Variable &variable,
                     uint64_t address, uint64_t bytes);
  void yieldIfSpinning(const Site &site, const void *host, uint64_t bytes);

  Fiber fiber;
  Block *block = nullptr;
  unsigned index = 0;
  unsigned indexInCluster = 0;
  unsigned lane = 0;
  std::array<uint32_t, kRegisterSlots> registers = {};

  State state = State::Ready;
  const Site *waitingAt = nullptr;
  unsigned accessesThisTurn = 0;
  bool hasArrived = false;
  Collective collective;
  /// `collective.value`, kept while this lane runs on to its next collective.
  uint32_t published = 0;
  /// What `join` or `wait` returns.
  uint64_t outcome = 0;

  uint32_t clusterArrivals = 0;
  uint32_t clusterWaits = 0;
  uint32_t copyGroups = 0;
  /// Those in flight, oldest first.
  std::vector<Copy> copies;
  Poll poll;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_THREAD_H
