//===- Relay.h - An operand's way through workgroup memory ------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_RELAY_H
#define NORM_LIB_CONVERSION_NORMTOGPU_RELAY_H

#include "Addressing.h"
#include "norm/Dialect/Norm/Transforms/Accesses.h"

namespace mlir::norm {

/// A copy of a block's tile of an operand. The block moves it in whole, aligned
/// vectors, wherever its threads want its elements. Each run lies in the copy
/// as it does in the tensor within a vector, so that no bytes need shifting.
class Relay {
public:
  /// `sizes` are those of the dims within the tile, and `bounds` their limits.
  /// The copy is in `buffer` if that is given.
  Relay(KernelBuilder &builder, const IndexedView &tensor, RelayShape shape,
        ArrayRef<Value> sizes, ArrayRef<BlockSize> bounds, int64_t threads,
        Value buffer);

  /// Stands in for the tensor's view.
  const IndexedView &getView() const { return copy; }

  /// Issues the loads from the tensor, where `isUsed` holds.
  void startFill(Value isUsed, bool isStreaming);
  /// Waits for them. A barrier must follow.
  void endFill();

  /// Writes the copy to the tensor. A barrier must come first.
  void drain();

private:
  /// One access of the running thread.
  struct Move {
    Value mask;
    int64_t width = 1;
    Value inTensor, inCopy;
    Value loaded = {};
  };

  /// The run that a thread works on in one step, and its place among the
  /// `perRun` threads that share that run.
  struct Share {
    Value exists, start, firstSlot, place;
  };

  Share getShare(int64_t step, int64_t perRun);
  Move getVectorMove(int64_t step);
  Move getEdgeMove(int64_t step);
  SmallVector<Move> getMoves();

  KernelBuilder &builder;
  const IndexedView &tensor;
  RelayShape shape;
  ArrayRef<Value> sizes;
  ArrayRef<BlockSize> bounds;
  int64_t threads;
  IndexedView copy;
  /// The elements of each run of this tile.
  Value length;
  SmallVector<Move> pending;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_RELAY_H
