//===- Match.cpp - Which op a formula is ----------------------------------===//

#include "Match.h"

#include "../Formulas/Formula.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::norm;

static auto hasKind(Atom::Kind kind) {
  return [kind](const Atom &atom) { return atom.kind == kind; };
}

static bool isSupportedFloat(Value value) {
  return isa<BFloat16Type, Float16Type, Float32Type, Float64Type>(
      getElementTypeOrSelf(value));
}

/// Takes a gain and an offset out of `formula`. Fails if a parameter is left.
static LogicalResult stripParameters(Algebra &algebra, Polynomial &formula,
                                     Match &match) {
  for (const auto &[monomial, coefficient] : formula.terms) {
    if (monomial.size() != 1 || coefficient != 1 ||
        monomial.begin()->second != 1 ||
        algebra.getAtom(monomial.begin()->first).kind != Atom::Kind::Parameter)
      continue;
    match.shift = algebra.getAtom(monomial.begin()->first);
  }
  if (match.shift)
    formula = formula - algebra.get(*match.shift);
  match.scale = algebra.find(formula, hasKind(Atom::Kind::Parameter));
  if (match.scale)
    formula = formula * algebra.power(algebra.get(*match.scale), -1);
  for (const std::optional<Atom> &parameter : {match.scale, match.shift})
    if (parameter && !isSupportedFloat(parameter->value))
      return failure();
  return failure(
      algebra.find(formula, hasKind(Atom::Kind::Parameter)).has_value());
}

/// The largest element may be left out, since it cancels.
static std::optional<Match> matchSoftmax(Algebra &algebra,
                                         const Polynomial &formula,
                                         const Atom &sum, bool isStrict) {
  Polynomial input = algebra.getInput();
  for (bool isShifted : {true, false}) {
    Polynomial logit =
        isShifted ? input - algebra.max(input, sum.variables) : input;
    Polynomial exp = algebra.get({Atom::Kind::Exp, logit});
    Polynomial total = algebra.sum(exp, sum.variables, sum.count);
    bool isLog = formula == logit - algebra.get({Atom::Kind::Log, total});
    if (isLog || formula == exp * algebra.power(total, -1))
      return Match{isStrict && !isShifted
                       ? "it does not subtract the largest element"
                       : "",
                   isLog ? Match::Kind::LogSoftmax : Match::Kind::Softmax,
                   sum.variables};
  }
  return std::nullopt;
}

static bool matchL2(Algebra &algebra, const Polynomial &formula,
                    const Atom &sum, Match &match) {
  Polynomial input = algebra.getInput();
  Polynomial squares = algebra.sum(input * input, sum.variables, sum.count);
  Polynomial length = algebra.power(squares, 0.5);
  auto dividesBy = [&](const Polynomial &divisor, double epsilon) {
    match.epsilon = epsilon;
    return formula == input * algebra.power(divisor, -1);
  };
  std::optional<Atom> bound =
      algebra.find(formula, hasKind(Atom::Kind::AtLeast));
  if (!bound)
    return dividesBy(length, 0);
  return dividesBy(algebra.atLeast(length, bound->floor), bound->floor) ||
         dividesBy(algebra.power(algebra.atLeast(squares, bound->floor), 0.5),
                   std::sqrt(bound->floor));
}

/// The power that the input is multiplied by, if it is multiplied by just one.
static std::optional<std::pair<Polynomial, double>>
findGain(Algebra &algebra, const Polynomial &formula) {
  unsigned input = algebra.getInput().terms.begin()->first.begin()->first;
  for (const auto &[factors, coefficient] : formula.terms) {
    Monomial monomial = factors;
    if (coefficient != 1 || monomial[input] != 1 || monomial.size() != 2)
      continue;
    monomial.erase(input);
    auto [number, exponent] = *monomial.begin();
    if (algebra.getAtom(number).kind == Atom::Kind::Base && exponent < 0)
      return std::pair(algebra.getAtom(number).argument, exponent);
  }
  return std::nullopt;
}

/// Says how `base` to the power of `exponent` differs from an rstd.
static std::string describeDifference(Algebra &algebra, const Polynomial &base,
                                      double exponent, const Atom &sum,
                                      const Polynomial &spread) {
  Polynomial varying = base - base.getConstantTerm();
  if (exponent == -1 && algebra.find(varying, hasKind(Atom::Kind::Base)))
    return "it adds epsilon outside the root";
  if (exponent != -0.5)
    return llvm::formatv("its exponent is {0}, and not -0.5",
                         llvm::format("%g", exponent));
  if (varying == spread * sum.count)
    return "it adds epsilon to a sum of squares, and not to their mean";
  std::optional<double> count = sum.count.getConstant();
  for (const auto &[monomial, coefficient] : spread.terms) {
    auto term = varying.terms.find(monomial);
    if (count && term != varying.terms.end() &&
        varying == spread * (term->second / coefficient) &&
        !(varying == spread))
      return llvm::formatv(
          "it divides the squares of {0} elements by {1}",
          llvm::format("%.0f", *count),
          llvm::format("%g", *count * coefficient / term->second));
  }
  if (!(varying == spread))
    return "what is under its root is neither the variance nor the mean square "
           "of what it scales";
  return "it subtracts something other than the mean";
}

static std::optional<Match> matchFormula(Tracer &tracer, Polynomial formula,
                                         bool isStrict) {
  Algebra &algebra = tracer.algebra;
  std::optional<Atom> sum = algebra.find(formula, hasKind(Atom::Kind::Sum));
  if (!sum)
    return std::nullopt;
  if (algebra.find(formula, hasKind(Atom::Kind::Exp)))
    return matchSoftmax(algebra, formula, *sum, isStrict);
  Match match = {"", Match::Kind::L2, sum->variables};
  if (matchL2(algebra, formula, *sum, match))
    return match;

  if (failed(stripParameters(algebra, formula, match)))
    return std::nullopt;
  auto gain = findGain(algebra, formula);
  if (!gain)
    return std::nullopt;
  auto [base, exponent] = *gain;
  bool isCentred = formula.terms.size() > 1;
  Polynomial input = algebra.getInput();
  Polynomial mean = isCentred ? algebra.mean(input, *sum) : 0;
  Polynomial spread = algebra.mean(algebra.power(input - mean, 2), *sum);
  match.epsilon = base.getConstantTerm();
  Polynomial rstd = algebra.power(spread + match.epsilon, -0.5);
  match.kind = isCentred ? Match::Kind::Centred : Match::Kind::RMS;
  if (isCentred)
    match.statistics.push_back(mean);
  match.statistics.push_back(rstd);

  if (!(formula == (input - mean) * rstd))
    match.difference =
        describeDifference(algebra, base, exponent, *sum, spread);
  else if (isStrict && isCentred && tracer.multipliesRawInput)
    match.difference = "it multiplies before it subtracts the mean";
  return match;
}

std::optional<Match> Match::find(Tracer &tracer, bool isStrict) {
  if (!isSupportedFloat(tracer.input) || !isSupportedFloat(tracer.result))
    return std::nullopt;
  std::optional<Polynomial> formula = tracer.run();
  if (tracer.crossesSlices && tracer.hasFunction)
    return Match{"it broadcasts its statistics along another axis than it "
                 "reduces"};
  // Lowering adds two dims, for groups and for partial results.
  Digits digits = tracer.indices.getDigits(tracer.inputIndex);
  if (!formula || tracer.indices.getDigits(tracer.resultIndex) != digits ||
      std::max(digits.size(), tracer.inputIndex.size()) >
          GenericOp::kMaxDims - 2)
    return std::nullopt;
  std::optional<Match> match = matchFormula(tracer, *formula, isStrict);
  if (!match || !match->difference.empty())
    return match;

  match->reduced = tracer.indices.getDigits(match->reduced);
  if (match->reduced.empty())
    return std::nullopt;
  if (match->epsilon != 0 &&
      !(match->epsilon >= std::numeric_limits<float>::min() &&
        match->epsilon <= std::numeric_limits<float>::max()))
    match->difference = "its epsilon is negative, or beyond the range of f32";
  Type arithmetic = getArithmeticType({tracer.input, tracer.result});
  for (Type type : tracer.arithmeticTypes)
    if (isStrict && type != arithmetic)
      match->difference = llvm::formatv(
          "it computes in {0}, and the op would in {1}", type, arithmetic);
  return match;
}
