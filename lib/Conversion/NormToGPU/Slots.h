//===- Slots.h - Where threads and blocks post their states -----*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_SLOTS_H
#define NORM_LIB_CONVERSION_NORMTOGPU_SLOTS_H

#include "Combiner.h"
#include "Exchange.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::norm {

/// An array in workgroup memory of states like a given one. A constant field is
/// the same in every thread, so it takes no room.
class Slots {
public:
  Slots(KernelBuilder &builder, const State &like, int64_t count)
      : builder(builder), like(like) {
    for (Value field : like)
      buffers.push_back(
          matchPattern(field, m_Constant())
              ? Value()
              : addWorkgroupBuffer(builder, getElementTypeOrSelf(field),
                                   count * KernelBuilder::getWidth(field)));
  }

  void store(Value mask, Value slot, const State &state) {
    builder.when(mask, [&] {
      for (auto [field, buffer] : llvm::zip_equal(state, buffers))
        if (buffer)
          builder.store(field, buffer,
                        builder.mul(slot, KernelBuilder::getWidth(field)));
      return SmallVector<Value>();
    });
  }

  State load(Value slot) {
    State state = like;
    for (auto [field, buffer] : llvm::zip_equal(state, buffers))
      if (int64_t width = KernelBuilder::getWidth(field); buffer)
        field = builder.load(buffer, builder.mul(slot, width), width);
    return state;
  }

  /// One element, where each slot counts as `width` of them.
  State loadElement(Value element, int64_t width) {
    State state = like;
    for (auto [field, buffer] : llvm::zip_equal(state, buffers))
      field = buffer ? builder.load(
                           buffer,
                           builder.div(element,
                                       width / KernelBuilder::getWidth(field)),
                           1)
                     : builder.getElement(field, 0);
    return state;
  }

private:
  KernelBuilder &builder;
  State like;
  SmallVector<Value, 3> buffers;
};

/// The same, in each of the blocks that reduce together.
class PeerSlots {
public:
  PeerSlots(KernelBuilder &builder, Exchange &exchange, const State &like,
            int64_t count)
      : builder(builder), exchange(exchange), like(like) {
    for (Value field : like)
      boards.push_back(matchPattern(field, m_Constant())
                           ? Exchange::Board()
                           : exchange.addBoard(count, field.getType()));
  }

  void store(Value mask, Value slot, const State &state) {
    builder.when(mask, [&] {
      for (auto [field, board] : llvm::zip_equal(state, boards))
        if (board.buffer)
          exchange.post(board, slot, field);
      return SmallVector<Value>();
    });
  }

  State load(Value slot, Value peer) {
    State state = like;
    for (auto [field, board] : llvm::zip_equal(state, boards))
      if (board.buffer)
        field = exchange.read(board, slot, peer);
    return state;
  }

private:
  KernelBuilder &builder;
  Exchange &exchange;
  State like;
  SmallVector<Exchange::Board, 3> boards;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_SLOTS_H
