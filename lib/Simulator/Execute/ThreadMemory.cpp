//===- ThreadMemory.cpp - A thread's accesses to memory -------------------===//

#include "Execute/Cluster.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace normc::sim;
using llvm::formatv;

static const char *getName(Space space) {
  constexpr std::array kNames = {"global", "shared", "private", "constant",
                                 "cluster"};
  return kNames[static_cast<size_t>(space)];
}

/// Where `address` lies in `variable`, whichever block's copy it means.
static int64_t getOffset(const Variable &variable, uint64_t address) {
  return static_cast<int64_t>(static_cast<uint32_t>(address) -
                              variable.address);
}

static std::string describe(const Variable &variable, uint64_t address) {
  return formatv("offset {0} of {1} variable '{2}' of {3} bytes",
                 getOffset(variable, address), getName(variable.space),
                 variable.name, variable.size);
}

static const Variable *findVariable(const LaunchState &launch,
                                    uint64_t address) {
  uint64_t rankTag = address >> Variable::kRankShift;
  uint32_t window =
      (static_cast<uint32_t>(address) >> Variable::kWindowBits) - 1;
  if (rankTag > launch.call.clusterSize || window >= launch.variables.size())
    return nullptr;
  const Variable &variable = launch.variables[window];
  return rankTag == 0 || variable.space == Space::Shared ? &variable : nullptr;
}

/// Whether a pointer into `promised` can reach memory in `actual`.
static bool canReach(Space promised, Space actual) {
  auto widen = [](Space space) {
    if (space == Space::Cluster)
      return Space::Shared;
    return space == Space::Constant ? Space::Global : space;
  };
  return widen(promised) == widen(actual);
}

static std::string describeAccess(const LaunchState &launch, const Site &site,
                                  uint64_t address, uint64_t bytes) {
  const Variable *variable = findVariable(launch, address);
  std::string text = formatv("{0} of {1} bytes at {2}", site.name, bytes,
                             variable ? describe(*variable, address)
                                      : launch.memory.describe(address));
  constexpr uint64_t kNearNull = 256;
  if (address < kNearNull && launch.kernel.readsDriverMemory &&
      !launch.call.isCooperative)
    text += "; only a cooperative launch has a grid barrier";
  return text;
}

void *Thread::access(const Site &site, uint64_t address, uint64_t bytes) {
  if (bytes == 0)
    return nullptr;
  // Requests are kept until every lane has had its turn, so turns must end.
  constexpr unsigned kAccessesPerTurn = 1024;
  if (accessesThisTurn == kAccessesPerTurn)
    suspend(State::Ready, &site);
  ++accessesThisTurn;

  LaunchState &launch = block->launch;
  const Variable *variable = findVariable(launch, address);
  auto what = [&] { return describeAccess(launch, site, address, bytes); };
  void *host = launch.memory.translate(address, bytes);
  if (variable
          ? !isInBounds(getOffset(*variable, address), bytes, variable->size)
          : !host)
    trap(site, "out-of-bounds " + what());
  if (address & (site.alignment - 1))
    trap(site, formatv("misaligned {0}: expected a multiple of {1}", what(),
                       site.alignment));
  Space space = variable ? variable->space : Space::Global;
  if (site.space && !canReach(*site.space, space))
    trap(site, formatv("{0} through a pointer to {1} memory", what(),
                       getName(*site.space)));
  if (space == Space::Constant && site.access != AccessKind::Read)
    trap(site, what() + ", which is read-only");

  if (variable) {
    host = accessVariable(site, *variable, address, bytes);
  } else {
    launch.traffic.record(site, lane, space, address, bytes);
    launch.hasProgressed |= site.access == AccessKind::Write;
  }
  if (site.canPoll)
    yieldIfSpinning(site, host, bytes);
  return host;
}

void *Thread::accessVariable(const Site &site, const Variable &variable,
                             uint64_t address, uint64_t bytes) {
  if (variable.space == Space::Shared)
    return accessShared(site, variable, address, bytes);
  LaunchState &launch = block->launch;
  uint64_t offset = variable.offset + getOffset(variable, address);
  if (variable.space == Space::Constant)
    return &launch.constantMemory[offset];
  launch.statistics.privateBytes += bytes;
  return &block->privateMemory[(index * launch.kernel.privateBytes) + offset];
}

void *Thread::accessShared(const Site &site, const Variable &variable,
                           uint64_t address, uint64_t bytes) {
  Cluster &cluster = block->cluster;
  uint64_t rankTag = address >> Variable::kRankShift;
  Block &owner = rankTag == 0 ? *block : cluster.blocks[rankTag - 1];
  auto describeByte = [&](uint64_t byte) {
    std::string text = site.name + " at " + describe(variable, byte);
    return &owner == block ? text : text + " in block " + toString(owner.id);
  };
  if (&owner != block) {
    if (site.space == Space::Shared)
      trap(site, describeByte(address) +
                     " through a pointer to the block's own shared memory");
    if (const char *problem = cluster.visit(owner, *this, site))
      trap(site, describeByte(address) + ", which " + problem);
  }

  uint64_t offset = variable.offset + getOffset(variable, address);
  if (auto race = cluster.races.record(indexInCluster, site,
                                       {owner.rank, offset, bytes})) {
    const RaceDetector::Access &earlier = race->earlier;
    trap(site,
         formatv("shared-memory race: {0}, with no {1} since the {2} by "
                 "{3}",
                 describeByte(address + race->offset - offset),
                 earlier.time == RaceDetector::kPending ? "wait" : "barrier",
                 block->launch.kernel.sites[earlier.site].name,
                 cluster.describeThread(earlier.thread, *block)));
  }
  block->launch.traffic.record(site, lane, Space::Shared, offset, bytes);
  return &owner.sharedMemory[offset];
}

/// A thread that reads the same value at the same site again is spinning. One
/// poll is remembered, for ever longer, which finds a loop of several too.
void Thread::yieldIfSpinning(const Site &site, const void *host,
                             uint64_t bytes) {
  uint64_t value = 0;
  std::memcpy(&value, host, std::min<uint64_t>(bytes, sizeof(value)));
  if (poll.site == &site && poll.host == host && poll.value == value) {
    poll.age = 0;
    suspend(State::Spinning, &site);
  } else if (++poll.age > poll.maxAge) {
    constexpr uint32_t kLongestLoop = 4096;
    poll = {&site, value, host, 0,
            std::min((2 * poll.maxAge) + 1, kLongestLoop)};
    block->launch.hasProgressed = true;
  }
}

void Thread::startCopy(const Site &site, uint64_t address, uint32_t bytes,
                       const void *source, uint32_t sourceBytes) {
  auto *host = static_cast<uint8_t *>(access(site, address, bytes));
  Copy &copy = copies.emplace_back();
  copy.offset = host - block->sharedMemory.data();
  copy.bytes = bytes;
  copy.group = copyGroups;
  if (sourceBytes != 0)
    std::memcpy(copy.data.data(), source, sourceBytes);
  block->cluster.races.setPending(indexInCluster,
                                  {block->rank, copy.offset, bytes}, true);
}

void Thread::waitForCopies(uint32_t groups) {
  auto copy = copies.begin();
  for (; copy != copies.end() && copyGroups - copy->group > groups; ++copy) {
    std::memcpy(&block->sharedMemory[copy->offset], copy->data.data(),
                copy->bytes);
    block->cluster.races.setPending(
        indexInCluster, {block->rank, copy->offset, copy->bytes}, false);
  }
  copies.erase(copies.begin(), copy);
}
