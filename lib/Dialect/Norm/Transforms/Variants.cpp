//===- Variants.cpp - A few schedules for all of an op's sizes ------------===//
//
// The dynamic sizes are sampled on a ladder. Each sample's best schedule, with
// the sample as its guard, is a possible variant. Variants are then added one
// at a time, each the one that saves most over all the samples, while any is
// worth its compile time.
//
//===----------------------------------------------------------------------===//

#include "Ranking.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::norm;

namespace {
struct Sample {
  Problem problem;
  /// Odd sizes and strides are rarer.
  double weight;
};

class Sampler {
public:
  explicit Sampler(const Problem &problem)
      : problem(problem), guard(problem.sizes.size()),
        sizes(problem.nominalSizes) {
    // A bound on a row's length decides more than one on the number of rows.
    DimSet lengths = problem.analysis.getClosedDims().empty()
                         ? problem.analysis.getReducedDims()
                         : problem.analysis.getClosedDims();
    for (bool wantsLength : {true, false})
      for (unsigned dim : llvm::reverse(problem.memoryOrder))
        if (ShapedType::isDynamic(problem.sizes[dim]) &&
            !problem.hiddenDims.contains(dim) &&
            lengths.contains(dim) == wantsLength && ladders.size() < kMostDims)
          ladders.push_back({dim, wantsLength});
  }

  std::vector<Sample> run() {
    DimSet fixed = DimSet(problem.memoryOrder) - problem.hiddenDims;
    for (const Ladder &ladder : ladders)
      fixed = fixed - DimSet(ladder.dim);
    climb(ladders, problem.count(fixed));
    return std::move(samples);
  }

private:
  static constexpr size_t kMostDims = 3;
  struct Ladder {
    unsigned dim;
    bool isLength;
  };

  /// Each ladder ends, with no bound, where the op fills any GPU many times.
  void climb(ArrayRef<Ladder> rest, double elements) {
    if (rest.empty())
      return addSamples(elements);
    constexpr double kLarge = 1 << 24;
    auto [dim, isLength] = rest.front();
    int64_t ratio =
        int64_t{isLength ? 2 : 4}
        << (isLength ? ladders.size() - 1 : 2 * (ladders.size() - 1));
    int64_t size = isLength && dim == problem.memoryOrder.back() ? 32 : 2;
    for (; elements * static_cast<double>(size) < kLarge; size *= ratio) {
      guard.most[dim] = sizes[dim] = size;
      climb(rest.drop_front(), elements * static_cast<double>(size));
    }
    guard.most[dim] = ShapedType::kDynamic;
    sizes[dim] = std::max(size, static_cast<int64_t>(2 * kLarge / elements));
    climb(rest.drop_front(), elements * static_cast<double>(sizes[dim]));
  }

  void addSample(const Guard &facts, double weight) {
    samples.push_back({problem.assume(facts), weight});
    samples.back().problem.nominalSizes = sizes;
  }

  void addSamples(double elements) {
    // Such an op takes no longer than its launch, on any schedule.
    constexpr double kTiny = 1 << 12;
    if (elements < kTiny && !ladders.empty() && problem.hiddenDims.empty())
      return;

    Guard regular = guard;
    unsigned last = problem.memoryOrder.back();
    if (ShapedType::isDynamic(problem.sizes[last]) &&
        !problem.hiddenDims.contains(last) &&
        problem.divisors[last] % problem.getWidestVector() != 0)
      regular.multiple[last] = problem.getWidestVector();
    for (auto [operand, placement] :
         llvm::zip_equal(problem.operands, problem.placements))
      regular.isAligned |=
          operand.aligned.alignment != placement.storage.alignment;
    addSample(regular, 1);

    constexpr double kIrregularWeight = 0.25;
    bool hasManyRows = ladders.empty() || ladders.back().isLength ||
                       ShapedType::isDynamic(guard.most[ladders.back().dim]);
    if ((regular.isAligned || regular.multiple != guard.multiple) &&
        hasManyRows)
      addSample(guard, kIrregularWeight);
  }

  const Problem &problem;
  SmallVector<Ladder> ladders;
  Guard guard;
  SmallVector<int64_t> sizes;
  std::vector<Sample> samples;
};

/// The logarithm of a schedule's time at each sample, or NaN where its guard
/// does not hold.
using Costs = SmallVector<double>;
} // namespace

static bool implies(const Guard &facts, const Guard &guard) {
  for (auto [known, most] : llvm::zip_equal(facts.most, guard.most))
    if (ShapedType::isStatic(most) &&
        (ShapedType::isDynamic(known) || known > most))
      return false;
  for (auto [known, multiple] : llvm::zip_equal(facts.multiple, guard.multiple))
    if (known % multiple != 0)
      return false;
  return facts.isAligned || !guard.isAligned;
}

static Costs price(const Ranking &ranking, ArrayRef<Sample> samples) {
  return llvm::map_to_vector(samples, [&](const Sample &sample) {
    return implies(sample.problem.guard, ranking.problem.guard)
               ? std::log(estimate(sample.problem, ranking.getBest()->candidate)
                              .time)
               : std::numeric_limits<double>::quiet_NaN();
  });
}

std::vector<Ranking>
mlir::norm::chooseVariants(const Ranking &general,
                           const SelectionOptions &options) {
  const Problem &problem = general.problem;
  if (options.maxVariants < 2 || problem.isEmpty() ||
      problem.memoryOrder.empty())
    return {};
  std::vector<Sample> samples = Sampler(problem).run();
  std::vector<Ranking> pool;
  SmallVector<Costs> costs = {price(general, samples)};
  for (const Sample &sample : samples) {
    Ranking ranking =
        rank(sample.problem, options, options.queryDevice && !options.strategy);
    if (!ranking.getBest())
      continue;
    costs.push_back(price(ranking, samples));
    pool.push_back(std::move(ranking));
  }

  // By number in `costs`. The general schedule stays last.
  SmallVector<size_t> order = {0};
  // With one sample there is nothing to save up the compile time for.
  double leastGain = samples.size() == 1 ? 0 : std::log(1.12);
  while (order.size() < options.maxVariants) {
    struct {
      double gain = 0;
      size_t variant = 0, place = 0;
    } best;
    for (size_t variant : llvm::seq<size_t>(1, costs.size())) {
      for (size_t place : llvm::seq(order.size())) {
        double total = 0, largest = 0;
        for (auto [number, sample] : llvm::enumerate(samples)) {
          const size_t *taken =
              llvm::find_if(order, [&, number = number](size_t each) {
                return !std::isnan(costs[each][number]);
              });
          if (taken < order.begin() + place ||
              std::isnan(costs[variant][number]))
            continue;
          double gain = costs[*taken][number] - costs[variant][number];
          total += sample.weight * gain;
          largest = std::max(largest, gain);
        }
        // Whatever follows a variant with no guard could never run.
        if (largest > leastGain && total > best.gain &&
            !pool[variant - 1].getGuard().isEmpty())
          best = {total, variant, place};
      }
    }
    if (best.variant == 0)
      break;
    order.insert(order.begin() + best.place, best.variant);
  }

  std::vector<Ranking> variants;
  for (size_t variant : llvm::drop_end(order))
    variants.push_back(std::move(pool[variant - 1]));
  return variants;
}
