//===- TrafficCounter.h - Count what memory accesses cost -------*- C++ -*-===//
//
// Sectors and bank conflicts belong to a request: one instruction, executed by
// a subgroup at once. Lanes run one after another here, so a request is put
// together from the n-th time that each lane reaches a site in its turn.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_SIMULATOR_TRAFFICCOUNTER_H
#define NORM_LIB_SIMULATOR_TRAFFICCOUNTER_H

#include "Execute/GlobalMemory.h"
#include "Kernel.h"
#include "norm/Simulator/Simulator.h"

namespace normc::sim {

class TrafficCounter {
public:
  TrafficCounter(const Kernel &kernel, const GlobalMemory &memory,
                 bool recordsRanges, LaunchStatistics &statistics);

  /// `where` is a device address, or an offset into the block's shared memory.
  void record(const Site &site, unsigned lane, Space space, uint64_t where,
              uint64_t bytes);

  /// Counts the requests so far. Called once every lane has had its turn.
  void flush();

private:
  /// What one lane adds to a request.
  struct Piece {
    uint64_t where = 0;
    uint8_t lane = 0;
    uint8_t width = 0;
    Space space = Space::Global;
  };
  using Request = std::vector<Piece>;

  struct SiteLog {
    /// Only the first `used` are open. The rest are kept for their storage.
    std::vector<Request> requests;
    size_t used = 0;
    /// The request that the next piece from `lane` joins.
    size_t next = 0;
    unsigned lane = 0;
  };

  void countGlobal(const Site &site, const Piece *begin, const Piece *end);
  void countShared(const Piece *begin, const Piece *end);

  const Kernel &kernel;
  const GlobalMemory &memory;
  bool recordsRanges;
  LaunchStatistics &statistics;
  std::vector<SiteLog> logs;
  std::vector<const Site *> openSites;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_TRAFFICCOUNTER_H
