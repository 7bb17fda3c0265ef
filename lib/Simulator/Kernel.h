//===- Kernel.h - A kernel, compiled for the host ---------------*- C++ -*-===//
//
// What Compile/ hands to Execute/: host code, and the tables that the hooks in
// that code refer to.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_SIMULATOR_KERNEL_H
#define NORM_LIB_SIMULATOR_KERNEL_H

#include "Chip.h"

#include <array>
#include <deque>
#include <vector>

namespace normc::sim {

class Thread;

using Dim3 = std::array<uint32_t, 3>;

/// No variable is in `Cluster`: that is how a block sees its peers' shared
/// memory, and its own.
enum class Space : uint8_t { Global, Shared, Private, Constant, Cluster };

/// Memory that the kernel declares: a global variable or an `alloca`.
///
/// Each lies in the middle of its own window of device addresses, so that an
/// access past its end meets no neighbour. The windows are below 2^32 because
/// AMD's shared and private pointers have 32 bits.
struct Variable {
  static constexpr unsigned kWindowBits = 22;
  static constexpr uint64_t kMaxBytes = uint64_t{1} << (kWindowBits - 3);
  /// Window 0 holds the null pointer.
  static constexpr size_t kMaxCount = (size_t{1} << (32 - kWindowBits)) - 1;
  /// The byte from this bit on is 0, or 1 more than the rank of the block of
  /// the cluster whose copy is meant.
  static constexpr unsigned kRankShift = 32;

  std::string name;
  Space space = Space::Shared;
  uint64_t address = 0;
  uint64_t size = 0;
  /// Where it starts among the packed variables of its space.
  uint64_t offset = 0;
  /// The launch gives the size.
  bool isDynamic = false;
};

enum class AccessKind : uint8_t {
  Read,
  Write,
  AtomicRead,
  AtomicWrite,
  Update
};

/// An instruction that calls a hook.
struct Site {
  /// Sites are numbered in program order.
  uint32_t id = 0;
  /// What messages call the instruction.
  std::string name;
  /// `file:line:column`, if the bitcode has line tables.
  std::string location;

  AccessKind access = AccessKind::Read;
  uint64_t alignment = 1;
  /// The space that the pointer's type promises, unless it is generic.
  std::optional<Space> space;
  bool isFloatUpdate = false;
  /// Whether a loop may repeat the access until another thread writes there.
  bool canPoll = false;
};

/// The special registers. Those with three axes take three slots.
enum class Register : uint8_t {
  ThreadId = 0,
  BlockId = 3,
  BlockSize = 6,
  GridSize = 9,
  Lane = 12,
  Subgroup = 13,
  ClusterSize = 14,
  /// These have 64 bits, and so take two slots, the low half first.
  DriverMemory = 15,
  Instructions = 17,
};
constexpr unsigned kRegisterSlots = 19;

struct Kernel {
  using Entry = void(Thread *thread, uint32_t *registers,
                     const uint64_t *arguments);

  std::string name;
  Chip chip;
  Entry *entry = nullptr;
  /// An upper bound on the stack frame of `entry`.
  uint64_t frameBytes = 0;

  std::vector<uint32_t> parameterSizes;
  uint64_t minThreads = 1;
  uint64_t maxThreads = kMaxBlockThreads;
  std::optional<Dim3> requiredBlock;
  std::optional<Dim3> requiredCluster;
  bool readsDriverMemory = false;
  /// AMD's driver leaves out the hidden arguments that a kernel disclaims.
  bool disclaimsGridBarrier = false;

  std::vector<Variable> variables;
  /// The static variables, padded to the start of the dynamic one.
  uint64_t sharedBytes = 0;
  bool hasSharedAtomics = false;
  /// A power of two that divides the offset and size of every shared access.
  uint64_t sharedGranule = 16;
  uint64_t privateBytes = 0;
  std::vector<uint8_t> constants;

  /// The host code holds the addresses of these, so they must not move.
  std::deque<Site> sites;
};

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_KERNEL_H
