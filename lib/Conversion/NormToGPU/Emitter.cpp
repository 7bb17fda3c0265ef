//===- Emitter.cpp - What one thread does for a generic -------------------===//
//
// This is the one emitter, and it knows neither ops nor strategies. It has
// tasks: to store an output, or to feed a reduction. It makes sweeps over the
// block's elements, each of which serves every task that waits on no unfinished
// reduction, and it finishes reductions between sweeps.
//
// Each value is computed in the outermost loop that it varies in, and is kept
// until that loop's iteration ends. So a row that needs no loop is read once
// and stays in registers, and a longer one is read again by each sweep: from
// workgroup memory, if its axis is staged.
//
//===----------------------------------------------------------------------===//

#include "Emitter.h"

#include "Combiner.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::norm;

namespace {
/// A reduction under way.
struct Accumulator {
  ReduceOp op;
  DimSet over, kept;
  Layout::ReductionLayout place;
  /// One for each point of `kept`. Empty until the first is known.
  SmallVector<State> states = {};
  /// Whether a loop carries the states.
  bool isRunning = false;
};

/// Either stores `output` or feeds `accumulator`, at each point of `dims`.
struct Task {
  DimSet dims;
  SmallVector<Value, 3> needs;
  OpOperand *output = nullptr;
  Accumulator *accumulator = nullptr;
};

class Emitter {
public:
  Emitter(KernelBuilder &builder, const Tile &tile)
      : builder(builder), tile(tile), op(tile.op), analysis(tile.analysis),
        layout(tile.layout),
        addressing(builder, layout, tile.sizes, tile.block,
                   tile.accesses.leader ? &tile.views[*tile.accesses.leader]
                                        : nullptr),
        memory(builder, layout, addressing, tile.views, tile.accesses.kinds) {}

  void run() {
    SmallVector<Task> tasks;
    for (OpOperand &output : op.getOutputsMutable())
      tasks.push_back(
          {addressing.getWholeAxes(DimSet(op.getIndexingDims(output))),
           {op.getYieldedValue(output)},
           &output});
    emitTasks(tasks);
  }

private:
  using ValueSet = DenseSet<Value>;

  void emitTasks(SmallVector<Task> tasks);
  void sweep(ArrayRef<Task> tasks);
  void emitLoop(unsigned axis, ArrayRef<Task> tasks);
  ValueRange createLoop(unsigned axis, bool isReversed, ValueRange carried,
                        function_ref<SmallVector<Value>(ValueRange)> body);

  ValueSet findMissing(ArrayRef<Task> tasks);
  bool fitsInRegisters(const ValueSet &wanted);
  void stageInputs(const ValueSet &wanted);
  void loadInputs(const ValueSet &wanted);
  Value load(BlockArgument input, const Point &point);
  void compute(Operation &inner);

  void feed(Accumulator &accumulator);
  void finish(MutableArrayRef<Accumulator> accumulators);

  /// Whether all the loops that `value` varies in are open.
  bool isInScope(Value value) const {
    return !addressing.findClosedLoop(analysis.getDims(value));
  }

  Value get(Value value, const Point &point) const {
    return known.at(
        value)[addressing.findPoint(analysis.getDims(value), point)];
  }

  KernelBuilder &builder;
  const Tile &tile;
  GenericOp op;
  const BodyAnalysis &analysis;
  const Layout &layout;
  Addressing addressing;
  Memory memory;
  /// The values of the body that are at hand, at each of their points.
  DenseMap<Value, SmallVector<Value>> known;
  /// The inputs that are in their stages.
  ValueSet staged;
  /// Whether the open loops will run again, to use what they now reduce.
  bool isFirstPass = false;
};
} // namespace

//===----------------------------------------------------------------------===//
// Sweeps and loops
//===----------------------------------------------------------------------===//

/// The values that `tasks` need, directly or not, and that are not at hand.
Emitter::ValueSet Emitter::findMissing(ArrayRef<Task> tasks) {
  ValueSet missing;
  SmallVector<Value> worklist;
  for (const Task &task : tasks)
    llvm::append_range(worklist, task.needs);
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (known.contains(value) || !missing.insert(value).second)
      continue;
    if (Operation *producer = value.getDefiningOp()) {
      missing.insert_range(producer->getResults());
      llvm::append_range(worklist, producer->getOperands());
    }
  }
  return missing;
}

void Emitter::emitTasks(SmallVector<Task> tasks) {
  while (!tasks.empty()) {
    ValueSet missing = findMissing(tasks);
    stageInputs(missing);
    // What a later sweep needs can be on its way while this one reduces.
    if (fitsInRegisters(missing))
      loadInputs(missing);

    ValueSet waiting;
    auto waits = [&](Value value) { return waiting.contains(value); };
    SmallVector<Accumulator> accumulators;
    for (Operation &inner : op.getBody()->without_terminator()) {
      if (!missing.contains(inner.getResult(0)))
        continue;
      auto reduce = dyn_cast<ReduceOp>(inner);
      bool isBlocked = llvm::any_of(inner.getOperands(), waits);
      bool reducesHere = reduce && isInScope(inner.getResult(0));
      if (isBlocked || reducesHere)
        waiting.insert_range(inner.getResults());
      if (isBlocked || !reducesHere)
        continue;
      const BodyAnalysis::Reduction &reduction = analysis.getReduction(reduce);
      accumulators.push_back(
          {reduce, reduction.over, reduction.kept,
           layout
               .getReductions()[&reduction - analysis.getReductions().data()]});
    }

    SmallVector<Task> ready, later;
    for (Task &task : tasks)
      (llvm::any_of(task.needs, waits) ? later : ready).push_back(task);
    for (Accumulator &accumulator : accumulators)
      ready.push_back({accumulator.kept | accumulator.place.whole,
                       SmallVector<Value, 3>(accumulator.op.getInputs()),
                       nullptr, &accumulator});
    sweep(ready);
    finish(accumulators);
    tasks = std::move(later);
  }
}

void Emitter::sweep(ArrayRef<Task> tasks) {
  ValueSet missing = findMissing(tasks);
  loadInputs(missing);
  for (Operation &inner : op.getBody()->without_terminator())
    if (missing.contains(inner.getResult(0)) && isInScope(inner.getResult(0)))
      compute(inner);

  llvm::MapVector<unsigned, SmallVector<Task>> tasksOfLoop;
  for (const Task &task : tasks) {
    if (std::optional<unsigned> axis = addressing.findClosedLoop(task.dims)) {
      tasksOfLoop[*axis].push_back(task);
    } else if (task.accumulator) {
      feed(*task.accumulator);
    } else {
      for (const Point &point : addressing.getPoints(task.dims))
        memory.store(get(task.needs.front(), point),
                     task.output->getOperandNumber(), point);
    }
  }
  for (auto &[axis, inner] : tasksOfLoop)
    emitLoop(axis, inner);
}

/// Every thread makes the same number of trips, so the body may hold barriers.
ValueRange
Emitter::createLoop(unsigned axis, bool isReversed, ValueRange carried,
                    function_ref<SmallVector<Value>(ValueRange)> body) {
  Value start = builder.index(0), end = addressing.createLoopExtent(axis);
  Value step = builder.index(layout.getAxes()[axis].getSpan());
  auto buildBody = [&](OpBuilder &, Location, Value position,
                       ValueRange fields) {
    if (isReversed) {
      Value last = builder.mul(
          builder.div(builder.sub(end, builder.index(1)), step), step);
      position = builder.sub(last, position);
    }
    llvm::SaveAndRestore values(known);
    llvm::SaveAndRestore inputs(staged);
    addressing.setIteration(axis, position);
    scf::YieldOp::create(builder, body(fields));
    addressing.setIteration(axis, {});
  };
  return scf::ForOp::create(builder, start, end, step, carried, buildBody)
      .getResults();
}

void Emitter::emitLoop(unsigned axis, ArrayRef<Task> tasks) {
  SmallVector<Accumulator *> carried;
  for (const Task &task : tasks) {
    Accumulator *accumulator = task.accumulator;
    if (!accumulator)
      continue;
    carried.push_back(accumulator);
    accumulator->isRunning = true;
    Combiner combiner(builder, accumulator->op.getKind());
    accumulator->states.resize(
        layout.countSteps(accumulator->kept),
        combiner.widen(combiner.startRunning(), accumulator->place.width));
  }
  auto getCarried = [&] {
    SmallVector<Value> fields;
    for (Accumulator *accumulator : carried)
      for (State &state : accumulator->states)
        llvm::append_range(fields, state);
    return fields;
  };
  auto setCarried = [&](ValueRange fields) {
    auto next = fields.begin();
    for (Accumulator *accumulator : carried)
      for (State &state : accumulator->states)
        for (Value &field : state)
          field = *next++;
  };

  // A second pass starts on what the first has left in the cache.
  const Layout::AxisLayout &looped = layout.getAxes()[axis];
  bool isTwoPass =
      !looped.staged && looped.all.intersects(analysis.getClosedDims());
  llvm::SaveAndRestore pass(isFirstPass,
                            isFirstPass || (isTwoPass && !carried.empty()));
  setCarried(createLoop(axis, looped.reversed || (isTwoPass && carried.empty()),
                        getCarried(), [&](ValueRange fields) {
                          setCarried(fields);
                          emitTasks(SmallVector<Task>(tasks));
                          return getCarried();
                        }));
}

//===----------------------------------------------------------------------===//
// Elementwise values
//===----------------------------------------------------------------------===//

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

Value Emitter::load(BlockArgument input, const Point &point) {
  unsigned number = input.getArgNumber();
  DimSet dims = analysis.getDims(input);
  if (staged.contains(input) && !addressing.isEdge(point))
    return builder.load(tile.stages[number], memory.createSlot(number, point),
                        layout.getWidth(dims));
  return memory.load(number, point,
                     tile.streamsInputs && dims.size() == op.getNumDims() &&
                         !(isFirstPass && analysis.isReused(input)));
}

/// Issues all loads before any is used. Those under one mask share a branch.
void Emitter::loadInputs(const ValueSet &wanted) {
  struct Load {
    BlockArgument argument;
    Point point;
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

  for (const Batch &batch : batches) {
    SmallVector<Value> values = builder.when(
        addressing.createMask(batch.masked, batch.loads.front().point), [&] {
          return llvm::map_to_vector(batch.loads, [&](const Load &each) {
            return load(each.argument, each.point);
          });
        });
    for (auto [each, value] : llvm::zip_equal(batch.loads, values))
      known[each.argument][addressing.findPoint(analysis.getDims(each.argument),
                                                each.point)] = value;
  }
}

void Emitter::compute(Operation &inner) {
  DimSet dims = analysis.getDims(inner.getResult(0));
  bool dividesIntegers =
      isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
          arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(inner);

  for (const Point &point : addressing.getPoints(dims)) {
    int64_t width = addressing.getWidth(dims, point);
    auto types =
        llvm::map_to_vector(inner.getResultTypes(), [&](Type type) -> Type {
          return width == 1 ? type : VectorType::get(width, type);
        });
    auto operands =
        llvm::map_to_vector(inner.getOperands(), [&](Value operand) {
          return builder.broadcast(get(operand, point), width);
        });
    // Past the end, inputs read as 0, and to divide by that is undefined.
    if (dividesIntegers)
      operands[1] = builder.select(
          addressing.createMask(dims, point), operands[1],
          arith::ConstantOp::create(builder, builder.getOneAttr(types[0])));
    Operation *copy = clone(builder, &inner, types, operands);
    for (auto [result, value] :
         llvm::zip_equal(inner.getResults(), copy->getResults()))
      known[result].push_back(value);
  }
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

/// Merges the thread's elements of this iteration. The mask goes on the
/// reduction's input, not on the loads: a padding of zeros would move a mean.
void Emitter::feed(Accumulator &accumulator) {
  Combiner combiner(builder, accumulator.op.getKind());
  const Layout::ReductionLayout &place = accumulator.place;

  SmallVector<SmallVector<State>> parts(layout.countSteps(accumulator.kept));
  for (const Point &point :
       addressing.getPoints(accumulator.kept | place.whole)) {
    State state =
        combiner.applyMask(addressing.createMask(place.whole, point),
                           combiner.lift(llvm::map_to_vector(
                               accumulator.op.getInputs(), [&](Value input) {
                                 return get(input, point);
                               })));
    SmallVector<State> &group =
        parts[addressing.findPoint(accumulator.kept, point)];
    int64_t merged =
        place.width == 1 ? addressing.getWidth(accumulator.over, point) : 1;
    for (int64_t element : llvm::seq(merged))
      group.push_back(llvm::map_to_vector<4>(state, [&](Value field) {
        return merged == 1 ? field : builder.getElement(field, element);
      }));
  }

  accumulator.states.resize(parts.size());
  for (auto [state, group] : llvm::zip_equal(accumulator.states, parts)) {
    State next = combiner.merge(group);
    state = combiner.widen(
        accumulator.isRunning ? combiner.accumulate(state, next) : next,
        place.width);
  }
}

/// Merges across threads. Reductions with the same team share its barriers.
void Emitter::finish(MutableArrayRef<Accumulator> accumulators) {
  for (Accumulator &leader : accumulators) {
    if (known.contains(leader.op.getResult(0)))
      continue;
    const Layout::Team &team = leader.place.team;
    auto group =
        llvm::make_filter_range(accumulators, [&](const Accumulator &other) {
          return other.place.team == team &&
                 other.place.width == leader.place.width;
        });

    SmallVector<Attribute> kinds;
    SmallVector<Value> fields;
    for (Accumulator &accumulator : group) {
      kinds.append(accumulator.states.size(), accumulator.op.getKindAttr());
      for (State &state : accumulator.states) {
        if (accumulator.isRunning)
          state = Combiner(builder, accumulator.op.getKind()).endRunning(state);
        llvm::append_range(fields, state);
      }
    }
    if (team.blocks > 1)
      fields = AllReduceBlocksOp::create(
                   builder, ValueRange(fields).getTypes(), fields,
                   builder.getArrayAttr(kinds), team.threads, team.stride,
                   team.segment, team.blocks, tile.exchange)
                   .getResults();
    else if (team.communicates())
      fields = AllReduceOp::create(builder, ValueRange(fields).getTypes(),
                                   fields, builder.getArrayAttr(kinds),
                                   team.threads, team.stride, team.segment)
                   .getResults();

    const Value *next = fields.begin();
    for (Accumulator &accumulator : group) {
      Value count = builder.index(1);
      for (unsigned dim : accumulator.over.list())
        count = builder.mul(count, tile.sizes[dim]);
      count = builder.createOrFold<arith::SIToFPOp>(
          builder.getF32Type(), builder.createOrFold<arith::IndexCastOp>(
                                    builder.getI64Type(), count));

      Combiner combiner(builder, accumulator.op.getKind());
      int64_t width = layout.getWidth(accumulator.kept);
      for (State &state : accumulator.states) {
        for (Value &field : state)
          field = *next++;
        for (auto [result, value] : llvm::zip_equal(
                 accumulator.op.getResults(), combiner.finalize(state, count)))
          known[result].push_back(width == 1 ? builder.getElement(value, 0)
                                             : value);
      }
    }
  }
}

void mlir::norm::emitTile(KernelBuilder &builder, const Tile &tile) {
  Emitter(builder, tile).run();
}
