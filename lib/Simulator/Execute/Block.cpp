//===- Block.cpp - What the threads of a block share ----------------------===//

#include "Execute/Block.h"

#include "Execute/Cluster.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace normc;
using namespace normc::sim;

LaunchState::LaunchState(const Kernel &kernel, const runtime::KernelCall &call,
                         const GlobalMemory &memory, DriverMemory &driverMemory,
                         const Options &options, LaunchStatistics &statistics)
    : kernel(kernel), call(call), memory(memory), driverMemory(driverMemory),
      options(options), statistics(statistics), variables(kernel.variables),
      constantMemory(kernel.constants),
      traffic(kernel, memory, options.recordsRanges, statistics) {
  for (const runtime::KernelValue &argument : call.arguments)
    arguments.push_back(argument.bits);
  for (Variable &variable : variables)
    if (variable.isDynamic)
      variable.size = call.workgroupBytes;
}

static size_t getStackBytes(const Kernel &kernel) {
  constexpr size_t kHookBytes = size_t{64} * 1024;
  // Stacks a whole number of pages apart would compete for the same cache sets.
  constexpr size_t kStagger = 320;
  return llvm::alignTo(kernel.frameBytes + kHookBytes, 4096) + kStagger;
}

Block::Block(Cluster &cluster, unsigned rank)
    : launch(cluster.launch), cluster(cluster), rank(rank),
      threads(getVolume(launch.call.block)),
      sharedMemory(launch.statistics.workgroupBytes),
      privateMemory(launch.kernel.privateBytes * threads.size()),
      stackBytes(getStackBytes(launch.kernel)),
      stacks(mapPages(stackBytes * threads.size())) {
  for (auto [index, thread] : llvm::enumerate(threads))
    thread.attach(*this, index);
}

void Block::start(uint64_t index) {
  id = delinearize(index, launch.call.grid);
  liveThreads = threads.size();
  llvm::fill(sharedMemory, kPoisonByte);
  llvm::fill(privateMemory, kPoisonByte);
  for (Thread &thread : threads)
    thread.start();
}

std::string Block::describeThread(unsigned thread) const {
  return "thread " + toString(delinearize(thread, launch.call.block));
}

void Block::fail(unsigned thread, const Site &site,
                 const std::string &message) const {
  launch.fault = {llvm::formatv("kernel '{0}', block {1}, {2}: {3}",
                                launch.kernel.name, toString(id),
                                describeThread(thread), message),
                  site.location};
}

Dim3 sim::delinearize(uint64_t index, const Dim3 &size) {
  return {static_cast<uint32_t>(index % size[0]),
          static_cast<uint32_t>(index / size[0] % size[1]),
          static_cast<uint32_t>(index / size[0] / size[1])};
}

std::string sim::toString(const Dim3 &coordinates) {
  return llvm::formatv("({0}, {1}, {2})", coordinates[0], coordinates[1],
                       coordinates[2]);
}
