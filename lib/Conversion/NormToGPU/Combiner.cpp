//===- Combiner.cpp - The algebra of each kind of reduction ---------------===//

#include "Combiner.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::norm;

namespace {
/// The fields of the state of the moments. `Squares` is the sum of squared
/// deviations from `Mean`. A running state's mean is an offset from its
/// `Origin`, since a large mean would be too coarse for the ever smaller
/// updates.
enum Field : uint8_t { Count, Mean, Squares, Origin };

/// Combines one value from each part, and then across lanes.
class Across {
public:
  Across(KernelBuilder &builder, ArrayRef<State> parts, Lanes lanes)
      : builder(builder), parts(parts), lanes(lanes) {}

  using Term = function_ref<Value(const State &)>;

  Value sum(Term term) {
    Value total =
        fold(term, [&](Value lhs, Value rhs) { return builder.add(lhs, rhs); });
    if (matchPattern(total, m_Constant()))
      return builder.mul(total,
                         builder.constant(static_cast<double>(lanes.count)));
    return reduceLanes(total, gpu::AllReduceOperation::ADD);
  }

  /// Sums a term that is in proportion to each part's count. Single elements
  /// under one mask are summed with a weight of 1, and then masked together.
  Value sumWeighted(function_ref<Value(const State &, Value weight)> term,
                    bool areElements) {

    auto isPresent = [](const State &part) {
      return matchPattern(part[Count], m_Constant());
    };
    if (!areElements || llvm::all_of(parts, isPresent))
      return sum([&](const State &part) { return term(part, part[Count]); });

    Value total = builder.constant(0);
    for (ArrayRef<State> rest = parts; !rest.empty();) {
      Value count = rest.front()[Count], run = builder.constant(0);
      for (; !rest.empty() && rest.front()[Count] == count;
           rest = rest.drop_front())
        run = builder.add(run, term(rest.front(), builder.constant(1)));
      total = builder.add(total, builder.select(builder.isZero(count),
                                                builder.constant(0), run));
    }
    return total;
  }

  Value max(Term term) {
    return reduceLanes(
        fold(term, [&](Value lhs, Value rhs) { return builder.max(lhs, rhs); }),
        gpu::AllReduceOperation::MAXIMUMF);
  }

  /// The value of the first part of the first lane.
  Value first(Field field) {
    return exchange(parts.front()[field], [&](Value element) {
      Value lane = builder.rem(builder.getThreadId(), lanes.subgroupSize);
      Value leader = builder.mul(builder.div(lane, lanes.count), lanes.count);
      Type i32 = builder.getI32Type();
      return gpu::ShuffleOp::create(
                 builder, element,
                 builder.createOrFold<arith::IndexCastOp>(i32, leader),
                 arith::ConstantIntOp::create(builder, i32, lanes.subgroupSize),
                 gpu::ShuffleMode::IDX)
          .getShuffleResult();
    });
  }

private:
  /// A few chains, so that products fuse into the additions while the additions
  /// do not all wait on each other.
  Value fold(Term term, function_ref<Value(Value, Value)> combine) {
    constexpr size_t kChains = 4;
    SmallVector<Value, kChains> chains;
    for (auto [number, part] : llvm::enumerate(parts)) {
      Value value = term(part);
      if (number < kChains)
        chains.push_back(value);
      else
        chains[number % kChains] = combine(chains[number % kChains], value);
    }
    for (size_t gap = 1; gap < chains.size(); gap *= 2)
      for (size_t left = 0; left + gap < chains.size(); left += 2 * gap)
        chains[left] = combine(chains[left], chains[left + gap]);
    return chains.front();
  }

  Value exchange(Value value, function_ref<Value(Value)> exchangeElement) {
    if (lanes.count == 1)
      return value;
    return builder.buildVector(llvm::map_to_vector(
        llvm::seq(KernelBuilder::getWidth(value)), [&](int64_t element) {
          return exchangeElement(builder.getElement(value, element));
        }));
  }

  Value reduceLanes(Value value, gpu::AllReduceOperation operation) {
    std::optional<uint32_t> cluster;
    if (lanes.count != lanes.subgroupSize)
      cluster = lanes.count;
    return exchange(value, [&](Value element) {
      return gpu::SubgroupReduceOp::create(builder, element, operation,
                                           /*uniform=*/true, cluster);
    });
  }

  KernelBuilder &builder;
  ArrayRef<State> parts;
  Lanes lanes;
};
} // namespace

State Combiner::getIdentity() const {
  double value =
      kind == ReduceKind::Max ? -std::numeric_limits<double>::infinity() : 0;
  return State(countStateFields(kind), builder.constant(value));
}

State Combiner::lift(ValueRange inputs) const {
  if (kind == ReduceKind::Moments)
    return {builder.constant(1), inputs[0], builder.constant(0)};
  if (kind == ReduceKind::PooledMoments)
    return {inputs[0], inputs[1], builder.mul(inputs[0], inputs[2])};
  return {inputs[0]};
}

State Combiner::applyMask(Value mask, const State &state, bool isPadded) const {
  State masked = state;
  // Only the count of the moments is not loaded, and only a maximum starts
  // below 0.
  size_t fields = !isPadded || kind == ReduceKind::Max
                      ? state.size()
                      : kind == ReduceKind::Moments;
  for (size_t field : llvm::seq(fields))
    masked[field] = builder.select(mask, state[field], getIdentity()[field]);
  return masked;
}

State Combiner::widen(State state, int64_t width) const {
  // A mask covers a whole vector, so its elements have the same count.
  for (Value &field :
       llvm::drop_begin(state, kind == ReduceKind::Moments ? 1 : 0))
    field = builder.broadcast(field, width);
  return state;
}

State Combiner::join(ArrayRef<State> elements) const {
  State joined = elements.front();
  for (size_t field :
       llvm::seq<size_t>(kind == ReduceKind::Moments ? 1 : 0, joined.size()))
    joined[field] = builder.buildVector(llvm::map_to_vector(
        elements, [&](const State &element) { return element[field]; }));
  return joined;
}

State Combiner::merge(ArrayRef<State> parts, Lanes lanes,
                      bool areLifted) const {
  if (parts.size() == 1 && lanes.count == 1)
    return parts.front();
  Across across(builder, parts, lanes);
  auto only = [](const State &part) { return part.front(); };
  if (!isMoments(kind))
    return {kind == ReduceKind::Max ? across.max(only) : across.sum(only)};

  bool areElements = areLifted && kind == ReduceKind::Moments;
  // Summing offsets from one of the means keeps their low bits, and gives equal
  // elements exactly their own mean.
  Value count = across.sum([](const State &part) { return part[Count]; });
  Value pivot = across.first(Mean);
  Value offsets = across.sumWeighted(
      [&](const State &part, Value weight) {
        return part[Mean] == pivot
                   ? builder.constant(0)
                   : builder.mul(builder.sub(part[Mean], pivot), weight);
      },
      areElements);
  Value mean = builder.add(
      pivot, builder.divide(offsets, builder.max(count, builder.constant(1))));
  // The count is multiplied in first, so that an empty part cannot overflow.
  Value squares = across.sumWeighted(
      [&](const State &part, Value weight) {
        Value deviation = builder.sub(part[Mean], mean);
        return builder.add(
            part[Squares],
            builder.mul(builder.mul(deviation, weight), deviation));
      },
      areElements);
  return {count, mean, squares};
}

State Combiner::startRunning() const {
  State running = getIdentity();
  if (isMoments(kind))
    running.push_back(builder.constant(0));
  return running;
}

State Combiner::accumulate(State running, State next) const {
  if (!isMoments(kind))
    return merge({running, next});
  Value origin = builder.select(builder.isZero(running[Count]), next[Mean],
                                running[Origin]);
  Value count = builder.add(running[Count], next[Count]);
  Value share =
      builder.divide(next[Count], builder.max(count, builder.constant(1)));
  Value step = builder.sub(builder.sub(next[Mean], origin), running[Mean]);
  Value between =
      builder.mul(builder.mul(step, builder.mul(running[Count], share)), step);
  return {count, builder.add(running[Mean], builder.mul(step, share)),
          builder.add(builder.add(running[Squares], next[Squares]), between),
          origin};
}

State Combiner::endRunning(State running) const {
  if (!isMoments(kind))
    return running;
  return {running[Count], builder.add(running[Origin], running[Mean]),
          running[Squares]};
}

SmallVector<Value> Combiner::finalize(const State &state, Value count) const {
  if (isMoments(kind))
    return {state[Mean], builder.divide(state[Squares], state[Count])};
  return {kind == ReduceKind::Mean ? builder.divide(state.front(), count)
                                   : state.front()};
}
