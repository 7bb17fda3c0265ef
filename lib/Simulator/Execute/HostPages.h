//===- HostPages.h - Memory that costs only what is touched -----*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_HOSTPAGES_H
#define NORM_LIB_SIMULATOR_HOSTPAGES_H

#include <cstdint>
#include <memory>

namespace normc::sim {

struct UnmapPages {
  void operator()(uint8_t *pages) const;
  uint64_t bytes;
};
using HostPages = std::unique_ptr<uint8_t, UnmapPages>;

/// Zeros, which may be far more than the host could hold. Null on failure.
HostPages mapPages(uint64_t bytes);

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_HOSTPAGES_H
