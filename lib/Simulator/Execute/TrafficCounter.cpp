//===- TrafficCounter.cpp - Count what memory accesses cost ---------------===//

#include "Execute/TrafficCounter.h"

#include "llvm/ADT/bit.h"

#include <algorithm>

using namespace normc::sim;

static constexpr uint64_t kMaxWidth = 16;
static constexpr uint64_t kSectorBytes = 32;
static constexpr unsigned kBankBytes = 4;

TrafficCounter::TrafficCounter(const Kernel &kernel, const GlobalMemory &memory,
                               bool recordsRanges, LaunchStatistics &statistics)
    : kernel(kernel), memory(memory), recordsRanges(recordsRanges),
      statistics(statistics), logs(kernel.sites.size()) {}

void TrafficCounter::record(const Site &site, unsigned lane, Space space,
                            uint64_t where, uint64_t bytes) {
  if (site.access != AccessKind::Read && site.access != AccessKind::Write)
    ++statistics.atomics;
  statistics.floatAtomics += site.isFloatUpdate;

  SiteLog &log = logs[site.id];
  if (log.used == 0)
    openSites.push_back(&site);
  if (log.used == 0 || log.lane != lane)
    log.next = 0;
  log.lane = lane;

  // The backend splits an access that is wider than its alignment.
  while (bytes != 0) {
    uint64_t width =
        std::min({llvm::bit_floor(bytes), site.alignment, kMaxWidth});
    if (log.next == log.requests.size())
      log.requests.emplace_back();
    log.requests[log.next++].push_back({where, static_cast<uint8_t>(lane),
                                        static_cast<uint8_t>(width), space});
    where += width;
    bytes -= width;
  }
  log.used = std::max(log.used, log.next);
}

static void addRange(std::map<uint64_t, uint64_t> &ranges, uint64_t begin,
                     uint64_t end) {
  auto next = ranges.upper_bound(begin);
  auto range = next != ranges.begin() && std::prev(next)->second >= begin
                   ? std::prev(next)
                   : ranges.emplace_hint(next, begin, end);
  for (; next != ranges.end() && next->first <= end; next = ranges.erase(next))
    end = std::max(end, next->second);
  range->second = std::max(range->second, end);
}

/// The pieces are of one buffer and one width, sorted by address.
void TrafficCounter::countGlobal(const Site &site, const Piece *begin,
                                 const Piece *end) {
  uint64_t sectors = 1;
  for (const Piece *piece = begin + 1; piece != end; ++piece)
    if (piece->where / kSectorBytes != (piece - 1)->where / kSectorBytes)
      ++sectors;

  uint64_t base = memory.findNearest(begin->where)->address;
  auto add = [&](Traffic &traffic) {
    uint64_t bytes = (end - begin) * begin->width;
    traffic.bytes += bytes;
    traffic.bytesByWidth[begin->width] += bytes;
    traffic.sectors += sectors;
    for (const Piece *piece = begin; recordsRanges && piece != end; ++piece)
      addRange(traffic.ranges, piece->where - base,
               piece->where - base + piece->width);
  };
  BufferTraffic &buffer = statistics.buffers[base];
  if (site.access != AccessKind::Write &&
      site.access != AccessKind::AtomicWrite)
    add(buffer.reads);
  if (site.access != AccessKind::Read && site.access != AccessKind::AtomicRead)
    add(buffer.writes);
}

/// The pieces are of one width, sorted by offset.
void TrafficCounter::countShared(const Piece *begin, const Piece *end) {
  statistics.sharedBytes += (end - begin) * begin->width;

  // Lanes are served in phases that could each fill the banks once. An aligned
  // piece wider than a bank takes a run of banks, which acts as one wide bank.
  unsigned bankBytes = std::max<unsigned>(begin->width, kBankBytes);
  unsigned banks = kernel.chip.banks * kBankBytes / bankBytes;
  for (unsigned first = 0; first < kernel.chip.subgroupSize; first += banks) {
    std::array<uint8_t, kMaxBanks> words = {};
    uint8_t cycles = 1;
    std::optional<uint64_t> lastWord;
    for (const Piece *piece = begin; piece != end; ++piece) {
      if (piece->lane - first >= banks)
        continue;
      // Lanes that want the same word get it by broadcast.
      uint64_t word = piece->where / bankBytes;
      if (word != lastWord)
        cycles = std::max(cycles, ++words[word % banks]);
      lastWord = word;
    }
    statistics.bankConflicts += cycles - 1;
  }
}

void TrafficCounter::flush() {
  auto getGroup = [&](const Piece &piece) {
    return std::pair(memory.getWindow(piece.where), piece.width);
  };
  auto isBefore = [](const Piece &lhs, const Piece &rhs) {
    return std::pair(lhs.width, lhs.where) < std::pair(rhs.width, rhs.where);
  };
  for (const Site *site : openSites) {
    SiteLog &log = logs[site->id];
    for (size_t index = 0; index < log.used; ++index) {
      Request &request = log.requests[index];
      if (!std::is_sorted(request.begin(), request.end(), isBefore))
        std::sort(request.begin(), request.end(), isBefore);
      const Piece *last = request.data() + request.size();
      for (const Piece *begin = request.data(); begin != last;) {
        const Piece *end = std::find_if(begin, last, [&](const Piece &piece) {
          return getGroup(piece) != getGroup(*begin);
        });
        if (begin->space == Space::Global)
          countGlobal(*site, begin, end);
        else
          countShared(begin, end);
        begin = end;
      }
      request.clear();
    }
    log.used = 0;
  }
  openSites.clear();
}
