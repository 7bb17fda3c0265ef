//===- LowerCluster.cpp - NVIDIA's intrinsics for clusters ----------------===//

#include "Compile/Lowering.h"
#include "Execute/Thread.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace normc;
using namespace normc::sim;

static void releaseHook(Thread &thread, const Site &site) {
  thread.releaseAccesses();
}

/// The lanes of a warp must execute an aligned instruction together.
static void alignHook(Thread &thread, const Site &site) {
  thread.join(site, {/*members=*/UINT32_MAX});
}

static void arriveHook(Thread &thread, const Site &site) {
  thread.arriveInCluster(site);
}

static void waitForClusterHook(Thread &thread, const Site &site) {
  thread.waitInCluster(site);
}

static uint64_t mapHook(Thread &thread, const Site &site, uint64_t address,
                        uint32_t rank, uint32_t clusterSize) {
  if (rank >= clusterSize)
    thread.trap(site, "mapa names block " + utostr(rank) + " of a cluster of " +
                          utostr(clusterSize));
  return Lo_32(address) | (uint64_t{rank + 1} << Variable::kRankShift);
}

Value *sim::emitReleaseFence(Emitter &emitter) {
  emitter.addSite("a fence");
  return emitter.callHook(releaseHook);
}

static Value *lowerClusterBarrier(StringRef name, Emitter &emitter) {
  emitter.addSite("barrier.cluster." + name);
  if (name.consume_back(".aligned"))
    emitter.callHook(alignHook);
  if (name == "arrive")
    emitter.callHook(releaseHook);
  return emitter.callHook(name == "wait" ? waitForClusterHook : arriveHook);
}

static Value *lowerClusterRegister(StringRef name, Emitter &emitter) {
  auto [base, axisName] = name.rsplit('.');
  size_t axis = StringRef("xyz").find(axisName);
  if (name == "cluster.ctarank" || name == "cluster.nctarank") {
    base = name == "cluster.ctarank" ? "cluster.ctaid" : "cluster.nctaid";
    axis = 0;
  }
  if (axis == StringRef::npos ||
      !is_contained(
          {"cluster.ctaid", "cluster.nctaid", "clusterid", "nclusterid"}, base))
    return nullptr;

  Value *size = axis == 0 ? emitter.readRegister(Register::ClusterSize)
                          : emitter.getInt32(1);
  if (base == "cluster.nctaid")
    return size;
  Value *blocks = emitter.readRegister(
      base == "nclusterid" ? Register::GridSize : Register::BlockId, axis);
  return base == "cluster.ctaid" ? emitter.CreateURem(blocks, size)
                                 : emitter.CreateUDiv(blocks, size);
}

Value *sim::lowerCluster(StringRef name, CallInst &call, Emitter &emitter) {
  if (emitter.getChip().maxClusterSize == 1)
    return nullptr;
  if (name.consume_front("read.ptx.sreg."))
    return lowerClusterRegister(name, emitter);
  if (name.consume_front("barrier.cluster."))
    return lowerClusterBarrier(name, emitter);
  if (name == "fence.sc.cluster")
    return emitReleaseFence(emitter);
  if (name != "mapa" && name != "mapa.shared.cluster")
    return nullptr;
  emitter.addSite(name);
  Value *address = emitter.callHook(
      mapHook,
      emitter.CreatePtrToInt(call.getArgOperand(0), emitter.getInt64Ty()),
      call.getArgOperand(1), emitter.readRegister(Register::ClusterSize));
  return emitter.CreateIntToPtr(address, call.getType());
}
