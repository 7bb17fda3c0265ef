//===- Match.h - Which op a formula is --------------------------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_MATCH_H
#define NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_MATCH_H

#include "Tracer.h"

namespace mlir::norm {

/// A formula that is one of the named ops, or nearly.
struct Match {
  enum class Kind : uint8_t { Centred, RMS, L2, Softmax, LogSoftmax };

  /// Gives nothing unless the result looks like a normalization of the input.
  static std::optional<Match> find(Tracer &tracer, bool isStrict);

  /// Why it is not the op after all. The rest holds only if this is empty.
  std::string difference = {};

  Kind kind = Kind::Centred;
  Digits reduced = {};
  double epsilon = 0;
  std::optional<Atom> scale = std::nullopt, shift = std::nullopt;
  /// The formulas of the op's statistics, in the order of its results.
  SmallVector<Polynomial, 2> statistics = {};
};

/// The axes of a named op for a match.
class Spelling {
public:
  /// Prefers an op that takes the parameters as they are.
  Spelling(Tracer &tracer, const Match &match);

  /// Otherwise an elementwise op applies them.
  bool takesParameters() const { return hasParameters; }

  /// Creates the op just before the traced result, and replaces that. Later
  /// users of the statistics get the op's.
  void replace(RewriterBase &rewriter);

private:
  bool isReduced(Variable digit) const;
  bool fits(ArrayRef<Digits> wanted) const;
  bool trySlices(SmallVector<Digits> candidate);
  bool tryChannels();
  SmallVector<Digits> getAxes(const Index &index) const;
  SmallVector<Digits> getRuns() const;

  Operation *createOp(ImplicitLocOpBuilder &builder, bool savesStatistics);
  Value applyParameters(ImplicitLocOpBuilder &builder, Value normed);
  Value reshape(ImplicitLocOpBuilder &builder, Value tensor,
                ArrayRef<Digits> from, Value like, const Index &index);

  Tracer &tracer;
  const Match &match;
  /// Those of the op's input, of its parameters and of its statistics.
  SmallVector<Digits> axes, parameterAxes, statisticAxes;
  /// For a group norm or an instance norm.
  std::optional<int64_t> channelAxis;
  bool hasParameters = false;
};

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_TRANSFORMS_RAISE_MATCH_H
