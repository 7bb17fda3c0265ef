//===- Thread.cpp - One GPU thread, as its hooks see it -------------------===//

#include "Execute/Thread.h"

#include "Execute/Cluster.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

using namespace normc::sim;

void Thread::setRegister(Register which, llvm::ArrayRef<uint32_t> values) {
  llvm::copy(values, &registers[static_cast<size_t>(which)]);
}

void Thread::attach(Block &owner, unsigned indexInBlock) {
  block = &owner;
  index = indexInBlock;
  indexInCluster = (owner.rank * getBlockThreads()) + index;
  lane = index % getSubgroupSize();

  const runtime::KernelCall &call = owner.launch.call;
  uint64_t driverMemory = owner.launch.driverMemory.getRegister();
  setRegister(Register::ThreadId, delinearize(index, call.block));
  setRegister(Register::BlockSize, call.block);
  setRegister(Register::GridSize, call.grid);
  setRegister(Register::Lane, lane);
  setRegister(Register::Subgroup, index / getSubgroupSize());
  setRegister(Register::ClusterSize, call.clusterSize);
  setRegister(Register::DriverMemory,
              {llvm::Lo_32(driverMemory), llvm::Hi_32(driverMemory)});
}

void Thread::start() {
  setRegister(Register::BlockId, block->id);
  setRegister(Register::Instructions, {0, 0});
  state = State::Ready;
  hasArrived = false;
  clusterArrivals = clusterWaits = 0;
  poll = {};
  fiber.start(run, this,
              block->stacks.get() + ((index + 1) * block->stackBytes),
              block->stackBytes);
}

uint64_t Thread::join(const Site &site, const Collective &part) {
  collective = part;
  suspend(State::AtCollective, &site);
  return outcome;
}

uint32_t Thread::getValueOf(unsigned otherLane) const {
  return block->threads[index - lane + otherLane].published;
}

uint32_t Thread::exchange(const Site &site, uint32_t value, unsigned source,
                          uint64_t members) {
  join(site, {members, laneBit(source), value});
  return getValueOf(source);
}

void Thread::arrive(const Site &site) {
  if (hasArrived)
    trap(site, "signals the barrier a second time without waiting for it");
  hasArrived = true;
  block->cluster.races.arrive(indexInCluster);
}

uint32_t Thread::wait(const Site &site, bool vote) {
  if (!hasArrived)
    trap(site, "waits for the barrier without having signalled it");
  hasArrived = false;
  collective.value = vote;
  suspend(State::AtBarrier, &site);
  return outcome;
}

void Thread::releaseAccesses() { block->cluster.races.release(indexInCluster); }

void Thread::arriveInCluster(const Site &site) {
  if (clusterArrivals != clusterWaits)
    trap(site,
         "arrives at the cluster barrier a second time without waiting for it");
  block->cluster.races.arriveInCluster(indexInCluster, ++clusterArrivals);
  block->cluster.arrive();
}

void Thread::waitInCluster(const Site &site) {
  if (clusterArrivals == clusterWaits)
    trap(site, "waits for the cluster barrier without having arrived at it");
  if (block->cluster.getCompletedPhases() < clusterArrivals)
    suspend(State::AtCluster, &site);
  block->cluster.races.waitInCluster(indexInCluster, ++clusterWaits);
}

void Thread::trap(const Site &site, const std::string &message) {
  block->fail(index, site, message);
  suspend(State::Exited, &site);
  llvm_unreachable("resumed a thread that has trapped");
}

unsigned Thread::getSubgroupSize() const {
  return block->launch.kernel.chip.subgroupSize;
}

unsigned Thread::getBlockThreads() const { return block->threads.size(); }

void Thread::run(void *self) {
  auto *thread = static_cast<Thread *>(self);
  Block &block = *thread->block;
  LaunchState &launch = block.launch;
  launch.kernel.entry(thread, thread->registers.data(),
                      launch.arguments.data());

  thread->commitCopies();
  thread->waitForCopies(0);
  const uint32_t *count =
      &thread->registers[static_cast<size_t>(Register::Instructions)];
  launch.statistics.instructions += llvm::Make_64(count[1], count[0]);
  launch.hasProgressed = true;
  if (--block.liveThreads == 0)
    block.cluster.checkExit(block);
  thread->suspend(State::Exited, nullptr);
}

void Thread::suspend(State reason, const Site *site) {
  state = reason;
  waitingAt = site;
  accessesThisTurn = 0;
  fiber.suspend();
}
