//===- Candidates.cpp - The layouts that are worth pricing ----------------===//
//
// Every strategy has the same form. An inner axis runs along memory, in vectors
// as wide as divide it. An outer axis takes the rest of the block's threads.
// Each other dim goes one index to a block or, if it is reduced, into a loop.
// What makes a layout a warp or a column reduction is which axes are reduced.
// A reduced axis that would loop is also tried staged, and on several blocks.
//
//===----------------------------------------------------------------------===//

#include "Problem.h"
#include "norm/Dialect/Norm/Transforms/Tiles.h"

#include <numeric>

using namespace mlir;
using namespace mlir::norm;

constexpr int64_t kLoopUnrolls[] = {1, 2, 4};
constexpr int64_t kMostStepsHeld = 16;

static bool canTile(const Problem &problem, unsigned dim) {
  return !problem.analysis.getReducedDims().contains(dim) &&
         !problem.isEmpty() && !problem.mayHideOutput(dim);
}

/// An axis of one thread for each of `dims`.
static AxisList spreadOverBlocks(const Problem &problem,
                                 ArrayRef<unsigned> dims) {
  AxisList axes;
  // The inner and the outer axis may want blocks too. Any excess dims loop.
  int64_t available = kMaxTiledDims - 2;
  for (unsigned dim : dims) {
    axes.push_back(
        {{dim}, /*tile=*/canTile(problem, dim) && available-- > 0 ? 1 : 0});
  }
  return axes;
}

namespace {
class Enumerator {
public:
  Enumerator(const Problem &problem, std::optional<Strategy> wanted,
             function_ref<void(ArrayRef<Axis>)> visit)
      : problem(problem), wanted(wanted),
        subgroupSize(problem.chip.subgroupSize), visit(visit) {}

  void run() {
    ArrayRef<unsigned> order = problem.memoryOrder;
    if (order.empty())
      return visit({});
    constexpr size_t kLongestRun = 3;
    for (size_t length = 1; length <= std::min(order.size(), kLongestRun);
         ++length) {
      Axis inner = {DimList(order.take_back(length))};
      if (!isReducedByItsEnd(inner))
        break;
      inner.vector = getDividingVector(inner);
      addInnerAxis(order.drop_back(length), inner);
      if (mayGainByRelay(inner)) {
        Axis relayed = inner;
        relayed.relay = true;
        addInnerAxis(order.drop_back(length), relayed);
      }
      if (inner.vector == problem.getWidestVector())
        continue;
      inner.vector = problem.getWidestVector();
      inner.peel = true;
      // Where a row starts would change the order of its sums.
      if (!problem.isBatchInvariant || !isReduced(inner))
        addInnerAxis(order.drop_back(length), inner);
    }
  }

private:
  bool isReduced(const Axis &axis) const {
    return problem.analysis.getReducedDims().contains(axis.dims.front());
  }

  int64_t getExtent(const Axis &axis) const {
    constexpr double kLongest = int64_t{1} << 40;
    return static_cast<int64_t>(
        std::min(problem.count(DimSet(axis.dims)), kLongest));
  }

  bool isReducedByItsEnd(const Axis &axis) const {
    return llvm::all_of(
        problem.analysis.getReductions(), [&](const auto &reduction) {
          DimSet over = reduction.over & DimSet(axis.dims);
          return DimSet(ArrayRef(axis.dims).take_back(over.size())) == over;
        });
  }

  /// Whether no size of the axis can be more than its nominal one.
  bool isBounded(const Axis &axis) const {
    return llvm::all_of(axis.dims, [&](unsigned dim) {
      return ShapedType::isStatic(problem.sizes[dim]) ||
             ShapedType::isStatic(problem.guard.most[dim]);
    });
  }

  /// The steps that the axis's threads need. A peeled end takes none of them.
  int64_t countSteps(const Axis &axis) const {
    int64_t vectors = llvm::divideCeilSigned(getExtent(axis), axis.vector);
    if (axis.peel && isReduced(axis))
      vectors = std::max<int64_t>(getExtent(axis) / axis.vector, 1);
    return llvm::divideCeilSigned(vectors, axis.getWorkers());
  }

  /// The widest vector that divides the axis and its large operands' rows.
  int64_t getDividingVector(const Axis &axis) const {
    int64_t widest = problem.getWidestVector(), vector = 1;
    for (unsigned dim : axis.dims)
      vector =
          std::gcd(vector * std::gcd(problem.divisors[dim], widest), widest);
    for (const Placement &operand : problem.placements)
      if (operand.indices.size() == problem.sizes.size() &&
          operand.storage.denseRank > 0)
        vector = operand.getAlignedVector(vector);
    return vector;
  }

  /// Whether some full-size operand would not move in whole, adjacent vectors.
  bool mayGainByRelay(const Axis &inner) const {
    if (isReduced(inner) && !isBounded(inner))
      return false;
    return llvm::any_of(problem.placements, [&](const Placement &operand) {
      return operand.indices.size() == problem.sizes.size() &&
             operand.storage.denseRank > 0 &&
             (inner.vector < problem.getWidestVector() ||
              operand.indices.back() != inner.dims.back());
    });
  }

  void addInnerAxis(ArrayRef<unsigned> rest, Axis inner) {
    for (int64_t threads : getInnerThreads(inner)) {
      inner.threads = threads;
      for (const Axis &variant : getVariants(inner))
        addOuterAxis(rest, variant);
    }
  }

  SetVector<int64_t> getInnerThreads(const Axis &axis) const {
    int64_t vectors = countSteps(axis);
    SetVector<int64_t> counts;
    auto add = [&](int64_t threads) {
      if (threads > 0 && threads <= Chip::kMaxBlockThreads &&
          (threads <= 2 * subgroupSize || threads < vectors + subgroupSize))
        counts.insert(threads);
    };
    for (int64_t threads = 1; threads <= Chip::kMaxBlockThreads; threads *= 2)
      add(threads);
    for (int64_t subgroups : {3, 5, 6, 7, 10, 12, 14})
      add(subgroups * subgroupSize);
    add(vectors);

    // Counts that end on a whole index of the first dim: whole groups.
    int64_t inner = axis.getInnerSize(problem.sizes);
    if (inner > 1 && inner <= Chip::kMaxBlockThreads * axis.vector)
      for (int64_t threads = inner / std::gcd(inner, axis.vector);
           threads <= Chip::kMaxBlockThreads; threads *= 2)
        add(threads);
    return counts;
  }

  /// The ways to cover an axis with its threads: by blocks if its first dim is
  /// free, and otherwise in registers or by a loop.
  SmallVector<Axis> getVariants(Axis axis) const {
    SmallVector<Axis> variants;
    int64_t size = problem.sizes[axis.dims.front()];
    int64_t inner = axis.getInnerSize(problem.sizes);
    int64_t steps = countSteps(axis);
    bool isStatic = ShapedType::isStatic(size) && ShapedType::isStatic(inner);

    if (isReduced(axis) && isBounded(axis) && steps <= kMostStepsHeld) {
      axis.unroll = steps;
      variants.push_back(axis);
    }
    if (axis.relay && isReduced(axis))
      return variants;
    for (int64_t vectors : kLoopUnrolls) {
      // A relay makes up for narrow vectors with more of them.
      int64_t unroll = axis.relay
                           ? vectors * problem.getWidestVector() / axis.vector
                           : vectors;
      axis.unroll = unroll;
      if (isReduced(axis)) {
        if (unroll < steps || !isBounded(axis) || (unroll == 1 && wanted))
          variants.push_back(axis);
        continue;
      }
      if (inner <= 0 || unroll >= 2 * steps)
        break;
      int64_t granule = axis.vector / std::gcd(inner, axis.vector);
      int64_t tile = axis.getSpan() / inner / granule * granule;
      axis.tile = isStatic && size <= tile ? 0 : tile;
      if (axis.tile == 0)
        axis.unroll = steps;
      if (tile > 0)
        variants.push_back(axis);
    }
    return variants;
  }

  void addOuterAxis(ArrayRef<unsigned> rest, const Axis &inner) {
    if (rest.empty())
      return addBlocks({inner});

    // Threads go to the next dim in memory, or else to the longest.
    unsigned longest =
        *llvm::max_element(rest, [&](unsigned lhs, unsigned rhs) {
          return problem.nominalSizes[lhs] < problem.nominalSizes[rhs];
        });
    llvm::SmallSetVector<unsigned, 2> outerDims;
    outerDims.insert(rest.back());
    outerDims.insert(longest);

    int64_t unit = subgroupSize / std::gcd(subgroupSize, inner.threads);
    llvm::SmallSetVector<int64_t, 4> counts;
    for (int64_t total : {0, 128, 256, 512, 768})
      counts.insert(std::max<int64_t>(total / (unit * inner.threads), 1) *
                    unit);

    for (unsigned dim : outerDims) {
      AxisList axes = spreadOverBlocks(
          problem, llvm::filter_to_vector<4>(
                       rest, [&](unsigned other) { return other != dim; }));
      axes.append({Axis{{dim}}, inner});
      for (int64_t threads : counts) {
        if (threads * inner.threads > Chip::kMaxBlockThreads ||
            (threads > unit && threads >= 2 * problem.nominalSizes[dim]))
          continue;
        Axis outer = {{dim}};
        outer.threads = threads;
        for (const Axis &variant : getVariants(outer)) {
          axes[axes.size() - 2] = variant;
          addBlocks(axes);
        }
      }
    }
  }

  double countTiles(ArrayRef<Axis> axes) const {
    double tiles = 1;
    for (const Axis &axis : axes)
      if (axis.tile != 0)
        tiles *= static_cast<double>(llvm::divideCeilSigned(
            problem.nominalSizes[axis.dims.front()], axis.tile));
    return tiles;
  }

  void addBlocks(const AxisList &axes) {
    if (axes.back().relay)
      return visit(axes);
    addSplits(axes);
    // Only a well-filled block is worth more memory, or company.
    constexpr int64_t kFewestThreads = 128;
    int64_t threads = 1;
    for (const Axis &axis : axes)
      threads *= axis.threads;
    if (threads < (wanted ? subgroupSize : kFewestThreads))
      return;
    // Each way sets the unroll anew, so one of the axis's variants is enough.
    DimSet closed = problem.analysis.getClosedDims();
    for (auto [number, axis] : llvm::enumerate(axes))
      if (isReduced(axis) && axis.unroll == 1 &&
          (closed.empty() || closed.contains(axis.dims.front())))
        addCooperation(axes, number);
  }

  /// Spreads a reduced axis over clusters, and over grids that fill the chip.
  void addCooperation(const AxisList &axes, size_t reduced) {
    const Chip &chip = problem.chip;
    int64_t steps =
        std::max<int64_t>(countSteps(axes[reduced]), wanted ? 2 : 1);
    int64_t largest = std::max<int64_t>(chip.clusterSize,
                                        wanted == Strategy::Cluster ? 2 : 1);
    for (int64_t cluster = 1; cluster <= std::min(largest, steps);
         cluster *= 2) {
      AxisList shared = axes;
      shared[reduced].cluster = cluster;
      addHoldings(shared, reduced);
    }

    // A few reductions at a time, or all at once.
    llvm::SmallSetVector<int64_t, 16> counts;
    auto tiles = static_cast<int64_t>(
        std::min(countTiles(axes), static_cast<double>(chip.processors)));
    for (int64_t together = 1; together < tiles;
         together += std::max<int64_t>(together / 2, 1))
      if (int64_t blocks = chip.processors / together; steps >= 4 * blocks)
        counts.insert(blocks);
    counts.insert(std::min(chip.processors / tiles, steps));
    if (wanted)
      counts.insert(2);
    for (int64_t blocks : counts) {
      AxisList shared = axes;
      int64_t together =
          blocks > 1 ? fitToGrid(shared, chip.processors / blocks) : 0;
      if (together == 0)
        continue;
      shared[reduced].grid = std::min(chip.processors / together, steps);
      addHoldings(shared, reduced);
    }
  }

  /// Leaves at most `room` tiles, by having the blocks loop over the others.
  /// Gives how many are left, or 0 if that cannot be done.
  int64_t fitToGrid(AxisList &axes, int64_t room) const {
    int64_t together = 1;
    for (Axis &axis : llvm::reverse(axes)) {
      if (axis.tile == 0)
        continue;
      int64_t tiles = llvm::divideCeilSigned(
          problem.nominalSizes[axis.dims.front()], axis.tile);
      if (tiles > room / together ||
          ShapedType::isDynamic(problem.sizes[axis.dims.front()])) {
        if (axis.dims.size() > 1)
          return 0;
        axis.tile = 0;
        axis.grid = tiles = std::min(tiles, room / together);
      }
      together *= tiles;
    }
    return together;
  }

  /// The ways to get through an axis whose blocks are settled: in registers, in
  /// stages, or by reading again.
  void addHoldings(AxisList &axes, size_t reduced) {
    Axis &axis = axes[reduced];
    int64_t steps = countSteps(axis);
    bool isShared = axis.getBlocks() > 1;
    bool isHeld = isBounded(axis) && steps <= kMostStepsHeld;
    if (isHeld && isShared) {
      axis.unroll = steps;
      addSplits(axes);
    }
    constexpr int64_t kLongest = 4;
    axis.unroll = std::min(steps, kLongest);
    if (isShared && !isHeld)
      addSplits(axes);
    if (problem.analysis.getClosedDims().empty() ||
        (steps <= kLongest && wanted != Strategy::Staged))
      return;
    // Longer trips merge less often, but may waste more of the stage.
    axis.staged = true;
    for (int64_t idle = kLongest; axis.unroll > 0 && idle > 0; --axis.unroll) {
      int64_t wasted = (axis.unroll - steps % axis.unroll) % axis.unroll;
      if (wasted >= idle)
        continue;
      idle = wasted;
      visit(axes);
    }
  }

  /// Visits `axes`, and each split of them that gives every processor a few
  /// blocks.
  void addSplits(AxisList axes) {
    visit(axes);
    double blocks = countTiles(axes);
    for (const Axis &axis : axes) {
      if (axis.grid != 1)
        return;
      blocks *= static_cast<double>(axis.cluster);
    }

    for (Axis &axis : axes) {
      int64_t most =
          llvm::divideCeilSigned(problem.nominalSizes[axis.dims.front()],
                                 axis.getGranule(problem.sizes));
      // Rows that start alike are a vector apart, and each block needs enough
      // of them to be worth a row of partial results.
      constexpr int64_t kFewestRows = 16;
      int64_t unit = 1;
      if (isDealtInTurn(problem.analysis, axes, axis.dims.front())) {
        unit = axes.back().vector;
        most = std::min(most,
                        problem.nominalSizes[axis.dims.front()] / kFewestRows);
      }
      int64_t fewest = std::max<int64_t>(unit, 2);
      if (!isReduced(axis) || most < fewest || axis.cluster != 1)
        continue;
      for (int64_t perProcessor : {1, 2, 4}) {
        auto enough = static_cast<int64_t>(
            static_cast<double>(perProcessor * problem.chip.processors) /
            blocks);
        int64_t split = std::clamp(enough, fewest, most) / unit * unit;
        if (std::exchange(axis.split, split) != split)
          visit(axes);
      }
      axis.split = 1;
    }
  }

  const Problem &problem;
  std::optional<Strategy> wanted;
  int64_t subgroupSize;
  function_ref<void(ArrayRef<Axis>)> visit;
};
} // namespace

void mlir::norm::enumerateSchedules(const Problem &problem,
                                    std::optional<Strategy> wanted,
                                    function_ref<void(ArrayRef<Axis>)> visit) {
  Enumerator(problem, wanted, visit).run();
}

std::optional<AxisList> mlir::norm::getPlainAxes(const Problem &problem) {
  DimSet reduced = problem.analysis.getReducedDims();
  if (llvm::any_of(
          problem.analysis.getReductions(),
          [&](const auto &reduction) { return reduction.over != reduced; }))
    return std::nullopt;

  DimList order =
      llvm::filter_to_vector<4>(problem.memoryOrder, [&](unsigned dim) {
        return !reduced.contains(dim);
      });
  llvm::append_range(order, reduced.list());
  AxisList axes = spreadOverBlocks(problem, order);
  if (!axes.empty()) {
    axes.back().threads = problem.chip.subgroupSize;
    axes.back().tile = canTile(problem, order.back()) ? axes.back().threads : 0;
  }
  return axes;
}
