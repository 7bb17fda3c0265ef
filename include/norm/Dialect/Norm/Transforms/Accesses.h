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
};

/// An operand, as far as memory is concerned.
struct Placement {
  DimList indices;
  Storage storage = {};
  int64_t elementBytes = 1;
  bool isOutput = false;

  static Placement get(GenericOp op, OpOperand &operand, Storage storage);

  /// The widest vector, up to `vector`, that the offset and strides allow.
  int64_t getAlignedVector(int64_t vector) const {
    return storage.alignment * elementBytes >= Chip::kVectorBytes
               ? vector
               : std::min(vector, storage.alignment);
  }
};

/// Like a layout, these are priced by the selector and followed by the emitter.
struct Accesses {
  Accesses(const Layout &layout, ArrayRef<Placement> operands,
           ArrayRef<BlockSize> sizes);

  /// One for each operand.
  SmallVector<Access, 8> kinds;
  /// The operand whose rows are peeled to alignment. None if all rows are known
  /// to start aligned.
  std::optional<unsigned> leader;
};

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_TRANSFORMS_ACCESSES_H
