//===- Relay.cpp - An operand's way through workgroup memory --------------===//

#include "Relay.h"

using namespace mlir;
using namespace mlir::norm;

Relay::Relay(KernelBuilder &builder, const IndexedView &tensor,
             RelayShape shape, ArrayRef<Value> sizes,
             ArrayRef<BlockSize> bounds, int64_t threads, Value buffer)
    : builder(builder), tensor(tensor), shape(shape), sizes(sizes),
      bounds(bounds), threads(threads), copy(tensor), length(builder.index(1)) {
  copy.base =
      buffer ? buffer
             : addWorkgroupBuffer(builder, getBodyType(tensor.base.getType()),
                                  shape.countSlots());
  copy.offset = builder.index(shape.vector);
  copy.storage.denseRank = shape.runRank;

  auto runStarts = std::make_shared<IndexedView>(tensor);
  runStarts->indices.pop_back_n(shape.runRank);
  runStarts->strides.pop_back_n(shape.runRank);
  runStarts->storage.denseRank = 0;
  int64_t stride = shape.getPitch();
  for (size_t axis : llvm::reverse(llvm::seq(runStarts->indices.size()))) {
    copy.strides[axis] = builder.index(stride);
    stride *= bounds[tensor.indices[axis]].bound;
  }
  copy.runStarts = std::move(runStarts);
  for (unsigned dim : ArrayRef(tensor.indices).take_back(shape.runRank))
    length = builder.mul(length, sizes[dim]);
}

Relay::Share Relay::getShare(int64_t step, int64_t perRun) {
  Value number = builder.add(builder.getThreadId(), step * threads);
  Value run = shape.runs == 1 ? builder.index(0) : builder.div(number, perRun);
  Share share = {{},
                 tensor.offset,
                 builder.mul(run, shape.getPitch()),
                 shape.runs == 1 ? number : builder.rem(number, perRun)};
  if ((step + 1) * threads > shape.runs * perRun)
    share.exists = builder.isLess(number, builder.index(shape.runs * perRun));

  const IndexedView &starts = *copy.runStarts;
  for (auto [dim, stride] :
       llvm::reverse(llvm::zip_equal(starts.indices, starts.strides))) {
    Value index = builder.rem(run, bounds[dim].bound);
    run = builder.div(run, bounds[dim].bound);
    if (!bounds[dim].isExact)
      share.exists =
          builder.both(share.exists, builder.isLess(index, sizes[dim]));
    share.start = builder.add(share.start, builder.mul(index, stride));
  }
  return share;
}

/// Threads count vectors from the sector before the run, so that no two
/// subgroups ask for the same sector.
Relay::Move Relay::getVectorMove(int64_t step) {
  auto [exists, start, firstSlot, place] = getShare(step, shape.countVectors());
  int64_t width = shape.vector;
  Value skipped = builder.rem(start, RelayShape::kVectorsPerSector * width);
  Value position = builder.mul(place, width);
  Value isInside =
      builder.both(builder.isLess(skipped, builder.add(position, 1)),
                   builder.isLess(builder.add(position, width - 1),
                                  builder.add(skipped, length)));
  // The copy has a spare vector before its first run, which keeps this from
  // going below 0.
  Value inCopy =
      builder.sub(builder.add(firstSlot, builder.add(position, width)),
                  builder.mul(builder.div(skipped, width), width));
  return {builder.both(exists, isInside), width,
          builder.add(builder.sub(start, skipped), position), inCopy};
}

/// The elements before a run's first whole vector, and those after its last.
Relay::Move Relay::getEdgeMove(int64_t step) {
  auto [exists, start, firstSlot, place] = getShare(step, shape.countEdges());
  int64_t width = shape.vector;
  Value phase = builder.rem(start, width);
  Value head = builder.min(
      builder.rem(builder.sub(builder.index(width), phase), width), length);
  Value body =
      builder.mul(builder.div(builder.sub(length, head), width), width);
  Value position = builder.select(builder.isLess(place, head), place,
                                  builder.add(place, body));
  return {
      builder.both(exists, builder.isLess(position, length)), 1,
      builder.add(start, position),
      builder.add(builder.add(firstSlot, width), builder.add(phase, position))};
}

SmallVector<Relay::Move> Relay::getMoves() {
  SmallVector<Move> moves;
  for (int64_t step : llvm::seq(shape.countVectorSteps(threads)))
    moves.push_back(getVectorMove(step));
  for (int64_t step : llvm::seq(shape.countEdgeSteps(threads)))
    moves.push_back(getEdgeMove(step));
  return moves;
}

void Relay::startFill(Value isUsed, bool isStreaming) {
  pending = getMoves();
  for (Move &move : pending) {
    move.mask = builder.both(move.mask, isUsed);
    move.loaded = builder.when(move.mask, [&] {
      return SmallVector<Value>{
          builder.load(tensor.base, move.inTensor, move.width, isStreaming)};
    })[0];
  }
}

void Relay::endFill() {
  for (const Move &move : pending)
    builder.when(move.mask, [&] {
      builder.store(move.loaded, copy.base, move.inCopy);
      return SmallVector<Value>();
    });
}

void Relay::drain() {
  for (const Move &move : getMoves())
    builder.when(move.mask, [&] {
      builder.store(builder.load(copy.base, move.inCopy, move.width),
                    tensor.base, move.inTensor);
      return SmallVector<Value>();
    });
}
