//===- Spelling.cpp - Write a match as a named op -------------------------===//

#include "../Formulas/Formula.h"
#include "Match.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

static Digits flatten(ArrayRef<Digits> axes) {
  Digits all;
  for (const Digits &digits : axes)
    all.append(digits);
  return all;
}

static SmallVector<Digits> separate(const Digits &digits) {
  return llvm::map_to_vector(digits,
                             [](Variable digit) { return Digits{digit}; });
}

//===----------------------------------------------------------------------===//
// Choosing the op
//===----------------------------------------------------------------------===//

Spelling::Spelling(Tracer &tracer, const Match &match)
    : tracer(tracer), match(match) {
  // With no parameters to tell by, an image is taken to have channels.
  bool isImage = tracer.inputIndex.size() > 3 && !match.scale && !match.shift;
  hasParameters = (isImage && tryChannels()) ||
                  trySlices(getAxes(tracer.inputIndex)) || tryChannels() ||
                  trySlices(getRuns());
}

bool Spelling::isReduced(Variable digit) const {
  return llvm::is_contained(match.reduced, digit);
}

SmallVector<Digits> Spelling::getAxes(const Index &index) const {
  return llvm::map_to_vector(index, [&](Variable variable) {
    return tracer.indices.getDigits(variable);
  });
}

/// The input's axes, cut so that each is reduced whole or not at all.
SmallVector<Digits> Spelling::getRuns() const {
  SmallVector<Digits> runs;
  for (const Digits &digits : getAxes(tracer.inputIndex)) {
    for (Variable digit : digits) {
      if (digit == digits.front() ||
          isReduced(runs.back().back()) != isReduced(digit))
        runs.emplace_back();
      runs.back().push_back(digit);
    }
  }
  return runs;
}

bool Spelling::fits(ArrayRef<Digits> wanted) const {
  return llvm::all_of(
      std::array{match.scale, match.shift}, [&](const auto &parameter) {
        return !parameter || tracer.indices.getDigits(parameter->variables) ==
                                 flatten(wanted);
      });
}

bool Spelling::trySlices(SmallVector<Digits> candidate) {
  axes = std::move(candidate);
  parameterAxes.clear();
  statisticAxes.clear();
  for (const Digits &digits : axes) {
    size_t reduced = llvm::count_if(
        digits, [&](Variable digit) { return isReduced(digit); });
    if (reduced != 0 && reduced != digits.size())
      return false;
    (reduced != 0 ? parameterAxes : statisticAxes).push_back(digits);
  }
  return fits(parameterAxes);
}

bool Spelling::tryChannels() {
  axes = getAxes(tracer.inputIndex);
  if (match.kind != Match::Kind::Centred)
    return false;
  Digits kept = llvm::filter_to_vector<4>(
      flatten(axes), [&](Variable digit) { return !isReduced(digit); });
  for (auto [axis, digits] : llvm::drop_begin(llvm::enumerate(axes))) {
    Digits groups(ArrayRef(digits).take_until(
        [&](Variable digit) { return isReduced(digit); }));
    parameterAxes = {digits};
    statisticAxes = {axes[0], groups};
    bool isCounted =
        groups == digits || llvm::all_of(groups, [&](Variable each) {
          return tracer.indices.getSize(each).isConstant();
        });
    if (digits.empty() || flatten(statisticAxes) != kept || !isCounted ||
        !fits(parameterAxes) ||
        (groups.empty() && !match.scale && !match.shift))
      continue;
    channelAxis = axis;
    return true;
  }
  return false;
}

//===----------------------------------------------------------------------===//
// Creating it
//===----------------------------------------------------------------------===//

Operation *Spelling::createOp(ImplicitLocOpBuilder &builder,
                              bool savesStatistics) {
  auto read = [&](Value tensor, const Index &index, ArrayRef<Digits> wanted) {
    return tracer.indices.reshape(builder, builder.getLoc(), tensor,
                                  getAxes(index), wanted);
  };
  auto readParameter = [&](const std::optional<Atom> &parameter) {
    return parameter && hasParameters
               ? read(parameter->value, parameter->variables, parameterAxes)
               : Value();
  };
  Value input = read(tracer.input, tracer.inputIndex, axes);
  Value scale = readParameter(match.scale), shift = readParameter(match.shift);

  auto inputType = cast<RankedTensorType>(input.getType());
  Type arithmetic = getArithmeticType({tracer.input, tracer.result});
  Type type = inputType.clone(
      hasParameters ? getElementTypeOrSelf(tracer.result) : arithmetic);
  SmallVector<int64_t> reduced, kept;
  for (auto [axis, digits, size] :
       llvm::enumerate(axes, inputType.getShape())) {
    if (!digits.empty() && isReduced(digits.front()))
      reduced.push_back(static_cast<int64_t>(axis));
    else
      kept.push_back(size);
  }
  bool hasGroups = channelAxis && statisticAxes[1] != parameterAxes[0];
  if (channelAxis)
    kept = {inputType.getDimSize(0),
            hasGroups ? 1 : inputType.getDimSize(*channelAxis)};
  if (hasGroups)
    for (Variable digit : statisticAxes[1])
      kept[1] *= tracer.indices.getSize(digit).factor;
  SmallVector<Type> statistics(savesStatistics ? match.statistics.size() : 0,
                               RankedTensorType::get(kept, arithmetic));

  APFloat epsilon(match.epsilon);
  if (hasGroups)
    return GroupNormOp::create(builder, type, statistics, input, scale, shift,
                               kept[1], *channelAxis, epsilon);
  if (channelAxis)
    return InstanceNormOp::create(builder, type, statistics, input, scale,
                                  shift, *channelAxis, epsilon);
  switch (match.kind) {
  case Match::Kind::Centred:
    return LayerNormOp::create(builder, type, statistics, input, scale, shift,
                               reduced, epsilon);
  case Match::Kind::RMS:
    return RMSNormOp::create(builder, type, statistics, input, scale, shift,
                             reduced, epsilon);
  case Match::Kind::L2:
    return L2NormOp::create(builder, type, input, reduced, epsilon);
  case Match::Kind::Softmax:
    return SoftmaxOp::create(builder, type, input, reduced, /*beta=*/nullptr);
  case Match::Kind::LogSoftmax:
    return LogSoftmaxOp::create(builder, type, input, reduced,
                                /*beta=*/nullptr);
  }
  llvm_unreachable("unknown kind of match");
}

/// Gives a tensor with an axis for each digit.
Value Spelling::applyParameters(ImplicitLocOpBuilder &builder, Value normed) {
  Location loc = builder.getLoc();
  Digits all = flatten(axes);
  SmallVector<Value> inputs;
  SmallVector<AffineMap> maps;
  auto addInput = [&](Value value, ArrayRef<Digits> own) {
    Digits digits = flatten(own);
    inputs.push_back(
        tracer.indices.reshape(builder, loc, value, own, separate(digits)));
    maps.push_back(AffineMap::getMultiDimMapWithTargets(
        all.size(),
        llvm::map_to_vector(digits,
                            [&](Variable digit) -> unsigned {
                              return llvm::find(all, digit) - all.begin();
                            }),
        builder.getContext()));
  };
  addInput(normed, axes);
  for (const std::optional<Atom> &parameter : {match.scale, match.shift})
    if (parameter)
      addInput(parameter->value, getAxes(parameter->variables));
  maps.push_back(builder.getMultiDimIdentityMap(all.size()));

  Type type = getElementTypeOrSelf(tracer.result);
  Value empty = tensor::EmptyOp::create(
      builder, tensor::getMixedSizes(builder, loc, inputs[0]), type);
  auto buildBody = [&](OpBuilder &body, Location, ValueRange elements) {
    auto convert = [&](Value value, Type to) {
      return convertScalarToDtype(body, loc, value, to,
                                  /*isUnsignedCast=*/false);
    };
    Value value = elements[0];
    if (match.scale)
      value = arith::MulFOp::create(body, loc, value,
                                    convert(elements[1], value.getType()));
    if (match.shift)
      value = arith::AddFOp::create(
          body, loc, value,
          convert(elements.drop_back().back(), value.getType()));
    linalg::YieldOp::create(body, loc, convert(value, type));
  };
  return linalg::GenericOp::create(
             builder, empty.getType(), inputs, empty, maps,
             SmallVector(all.size(), utils::IteratorType::parallel), buildBody)
      .getResult(0);
}

/// Gives `tensor` the type of `like`, which has that index.
Value Spelling::reshape(ImplicitLocOpBuilder &builder, Value tensor,
                        ArrayRef<Digits> from, Value like, const Index &index) {
  Location loc = builder.getLoc();
  auto type = cast<RankedTensorType>(like.getType());
  tensor = castTensor(
      builder, loc,
      tracer.indices.reshape(builder, loc, tensor, from, getAxes(index)),
      type.clone(getElementTypeOrSelf(tensor)));
  if (tensor.getType() == type)
    return tensor;
  if (getElementTypeOrSelf(tensor).getIntOrFloatBitWidth() <
      type.getElementTypeBitWidth())
    return arith::ExtFOp::create(builder, type, tensor);
  return arith::TruncFOp::create(builder, type, tensor);
}

void Spelling::replace(RewriterBase &rewriter) {
  Operation *last = tracer.result.getDefiningOp();
  DominanceInfo dominance;
  auto isLater = [&](OpOperand &use) {
    return dominance.properlyDominates(last, use.getOwner(),
                                       /*enclosingOpOk=*/false);
  };
  SmallVector<std::pair<const Tracer::Step *, size_t>> wanted;
  DenseSet<Value> seen;
  for (const Tracer::Step &step : tracer.steps)
    for (auto [number, statistic] : llvm::enumerate(match.statistics))
      if (step.value == statistic && isa<TensorType>(step.tensor.getType()) &&
          tracer.indices.getDigits(step.index) == flatten(statisticAxes) &&
          llvm::any_of(step.tensor.getUses(), isLater) &&
          seen.insert(step.tensor).second)
        wanted.emplace_back(&step, number + 1);

  ImplicitLocOpBuilder builder(last->getLoc(), last);
  Operation *op = createOp(builder, !wanted.empty());
  for (auto [step, number] : wanted)
    rewriter.replaceUsesWithIf(step->tensor,
                               reshape(builder, op->getResult(number),
                                       statisticAxes, step->tensor,
                                       step->index),
                               isLater);
  Value result = op->getResult(0);
  if (!hasParameters) {
    result = applyParameters(builder, result);
    axes = separate(flatten(axes));
  }
  rewriter.replaceAllUsesWith(
      tracer.result,
      reshape(builder, result, axes, tracer.result, tracer.resultIndex));
}
