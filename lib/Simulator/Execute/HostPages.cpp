//===- HostPages.cpp - Host memory that costs only what is touched --------===//

#include "Execute/HostPages.h"

#include <sys/mman.h>

using namespace normc::sim;

void UnmapPages::operator()(uint8_t *pages) const { munmap(pages, bytes); }

HostPages normc::sim::mapPages(uint64_t bytes) {
  void *pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED)
    return {};
  // One touch would otherwise take a huge page.
  madvise(pages, bytes, MADV_NOHUGEPAGE);
  return {static_cast<uint8_t *>(pages), UnmapPages{bytes}};
}
