//===- Accesses.h - How each operand's vectors move -------------*- C++ -*-===//

#ifndef NORM_DIALECT_NORM_TRANSFORMS_ACCESSES_H
#define NORM_DIALECT_NORM_TRANSFORMS_ACCESSES_H

#include "norm/Dialect/Norm/Transforms/Layout.h"
#include "norm/Dialect/Norm/Transforms/Storage.h"

namespace mlir::norm {

enum class Access : uint8_t {
  /// One aligned access.
  Whole,
  /// Cut from two aligned loads, since the row is peeled for another operand.
  Shifted,
  /// Picked from a few aligned loads, which the thread's other steps share: one
  /// plane of packed pixels.
  Interleaved,
  /// One access for each element.
  Elements,
  /// The same, but in workgroup memory. The block moves the tile in vectors.
  Relayed,
};

/// An operand, as far as memory is concerned.
struct Placement {
  DimList indices;
  Storage storage = {};
  int64_t elementBytes = 1;
  bool isOutput = false;
  /// As the body sees it.
  Type elementType = {};

  static Placement get(GenericOp op, OpOperand &operand, Storage storage);

  /// The widest vector, up to `vector`, that the offset and strides allow.
  int64_t getAlignedVector(int64_t vector) const {
    return storage.alignment * elementBytes >= Chip::kVectorBytes
               ? vector
               : std::min(vector, storage.alignment);
  }
};

/// A relayed tile, as runs of elements that are adjacent in memory.
struct RelayShape {
  static constexpr int64_t kVectorsPerSector = 2;

  RelayShape(const Placement &operand, ArrayRef<BlockSize> sizes);

  /// The distance between runs in the copy. An odd number of vectors spreads a
  /// column over the banks.
  int64_t getPitch() const {
    return (llvm::divideCeilSigned(length + vector - 1, vector) | 1) * vector;
  }
  int64_t countSlots() const { return vector + runs * getPitch(); }

  /// The threads that a run takes: for the vectors of all the sectors that it
  /// may touch, and for the elements at its ends.
  int64_t countVectors() const {
    return (length / (kVectorsPerSector * vector) + 1 +
            (length % (kVectorsPerSector * vector) > vector)) *
           kVectorsPerSector;
  }
  int64_t countEdges() const { return 2 * vector; }

  int64_t countVectorSteps(int64_t threads) const {
    return llvm::divideCeilSigned(runs * countVectors(), threads);
  }
  int64_t countEdgeSteps(int64_t threads) const {
    return llvm::divideCeilSigned(runs * countEdges(), threads);
  }

  /// How many of the operand's last axes a run spans.
  unsigned runRank = 1;
  /// At most this many runs, of at most this many elements.
  int64_t runs = 1, length = 1;
  /// The elements in the widest access.
  int64_t vector;
  /// For an output, an input whose copy it takes over. Both have one shape.
  std::optional<unsigned> heirOf;
};

/// Like a layout, these are priced by the selector and followed by the emitter.
struct Accesses {
  Accesses(const Layout &layout, ArrayRef<Placement> operands,
           ArrayRef<BlockSize> sizes);

  /// One for each operand.
  SmallVector<Access, 8> kinds;
  /// The relayed operands, by number.
  SmallVector<std::pair<unsigned, RelayShape>, 2> relays;
  /// The operand whose rows are peeled to alignment. None if all rows are known
  /// to start aligned.
  std::optional<unsigned> leader;
};

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_TRANSFORMS_ACCESSES_H
