//===- Across.h - Sums and extremes over parts and lanes --------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_ACROSS_H
#define NORM_LIB_CONVERSION_NORMTOGPU_ACROSS_H

#include "Combiner.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"

namespace mlir::norm {

/// Combines one value from each part, and then across lanes. Every merge is a
/// few rounds of this, so a lane exchange only ever carries one number.
class Across {
public:
  Across(KernelBuilder &builder, ArrayRef<State> parts, Lanes lanes)
      : builder(builder), parts(parts), lanes(lanes) {}

  using Term = function_ref<Value(const State &)>;

  Value sum(Term term) {
    Value total =
        fold(term, [&](Value lhs, Value rhs) { return builder.add(lhs, rhs); });
    if (matchPattern(total, m_Constant()))
      return builder.mul(
          total,
          builder.constant(static_cast<double>(lanes.count), total.getType()));
    return reduceLanes(total, gpu::AllReduceOperation::ADD);
  }

  /// NaN if any term is.
  Value max(Term term) {
    return pick<arith::MaximumFOp>(term, gpu::AllReduceOperation::MAXIMUMF);
  }

  /// Passes over NaN, which takes fewer instructions on most of AMD's chips.
  Value maxOfNumbers(Term term) {
    return pick<arith::MaxNumFOp>(term, gpu::AllReduceOperation::MAXNUMF);
  }

  Value minOfIntegers(Term term) {
    return pick<arith::MinSIOp>(term, gpu::AllReduceOperation::MINSI);
  }

  /// The value of the first part of the first lane.
  Value first(unsigned field) {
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
  template <typename OpT>
  Value pick(Term term, gpu::AllReduceOperation operation) {
    return reduceLanes(
        fold(term, [&](Value lhs,
                       Value rhs) { return builder.apply<OpT>(lhs, rhs); }),
        operation);
  }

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

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_ACROSS_H
