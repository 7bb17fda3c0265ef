//===- EmitLoads.cpp - When a thread reads its inputs ---------------------===//

#include "EmitterImpl.h"

using namespace mlir;
using namespace mlir::norm;

bool Emitter::fitsInRegisters(const ValueSet &wanted) {
  constexpr int64_t kBytesPerThread = 192;
  int64_t bytes = 0;
  for (Value argument : op.getBody()->getArguments()) {
    DimSet dims = analysis.getDims(argument);
    if (wanted.contains(argument) && isInScope(argument))
      bytes += layout.countElements(dims) * getElementBytes(argument.getType());
  }
  return bytes <= kBytesPerThread;
}

/// Fills the stages of the inputs that wait only on their staged loop.
void Emitter::stageInputs(const ValueSet &wanted) {
  llvm::MapVector<unsigned, SmallVector<BlockArgument>> inputsOfLoop;
  for (auto [input, stage] :
       llvm::zip_equal(op.getBody()->getArguments(), tile.stages)) {
    DimSet dims = analysis.getDims(input);
    if (stage && wanted.contains(input) && !staged.contains(input) &&
        addressing.findClosedLoop(dims) == layout.findStagingAxis(dims))
      inputsOfLoop[*layout.findStagingAxis(dims)].push_back(input);
  }
  auto isCopied = [&](BlockArgument input) {
    return tile.copiesAsync && memory.canCopy(input.getArgNumber());
  };
  auto fill = [&](BlockArgument input) {
    DimSet dims = analysis.getDims(input);
    unsigned number = input.getArgNumber();
    for (const Point &point : addressing.getPoints(dims)) {
      if (addressing.isEdge(point))
        continue;
      builder.when(addressing.createMask(dims, point), [&] {
        if (isCopied(input))
          memory.startCopy(number, point, tile.stages[number]);
        else
          builder.store(get(input, point), tile.stages[number],
                        memory.createSlot(number, point));
        return SmallVector<Value>();
      });
    }
  };

  for (auto &[axis, inputs] : inputsOfLoop) {
    createLoop(axis, /*isReversed=*/false, {},
               [&, &inputs = inputs](ValueRange) {
                 ValueSet loaded;
                 loaded.insert_range(
                     llvm::make_filter_range(inputs, std::not_fn(isCopied)));
                 loadInputs(loaded);
                 llvm::for_each(inputs, fill);
                 return SmallVector<Value>();
               });
    if (llvm::any_of(inputs, isCopied))
      memory.awaitCopies();
    staged.insert_range(inputs);
  }
}

SmallVector<Value> Emitter::fetch(BlockArgument input, const Point &point) {
  unsigned number = input.getArgNumber();
  DimSet dims = analysis.getDims(input);
  if (staged.contains(input) && !addressing.isEdge(point))
    return {builder.load(tile.stages[number], memory.createSlot(number, point),
                         layout.getWidth(dims))};
  return memory.fetch(number, point,
                      tile.streamsInputs && dims.size() == op.getNumDims() &&
                          !(isFirstPass && analysis.isReused(input)));
}

/// Issues all loads before any is used. Those under one mask share a branch.
void Emitter::loadInputs(const ValueSet &wanted) {
  struct Load {
    BlockArgument argument;
    Point point;
    /// How many values it has fetched.
    size_t count = 0;
  };
  struct Batch {
    DimSet masked;
    SmallVector<Load> loads;
  };
  SmallVector<Batch> batches;
  for (BlockArgument argument : op.getBody()->getArguments()) {
    if (!wanted.contains(argument) || !isInScope(argument))
      continue;
    DimSet dims = analysis.getDims(argument);
    DimSet masked = addressing.getMaskedDims(dims);
    known[argument].resize(layout.countSteps(dims));
    for (const Point &point : addressing.getPoints(dims)) {
      Batch *batch = llvm::find_if(batches, [&](const Batch &other) {
        return other.masked == masked &&
               addressing.findPoint(masked, other.loads.front().point) ==
                   addressing.findPoint(masked, point);
      });
      if (batch == batches.end())
        batch = &batches.emplace_back(Batch{masked, {}});
      batch->loads.push_back({argument, point});
    }
  }

  SmallVector<Value> fetched;
  for (Batch &batch : batches)
    fetched.append(builder.when(
        addressing.createMask(batch.masked, batch.loads.front().point), [&] {
          SmallVector<Value> values;
          for (Load &load : batch.loads) {
            SmallVector<Value> pieces = fetch(load.argument, load.point);
            load.count = pieces.size();
            values.append(pieces);
          }
          return values;
        }));

  ArrayRef<Value> rest = fetched;
  for (const Batch &batch : batches) {
    for (const auto &[argument, point, count] : batch.loads) {
      known[argument][addressing.findPoint(analysis.getDims(argument), point)] =
          memory.assemble(argument.getArgNumber(), point,
                          rest.take_front(count));
      rest = rest.drop_front(count);
    }
  }
}
