//===- Indices.cpp - Which element of a tensor is meant -------------------===//

#include "Indices.h"

#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

Variable Indices::add(SymbolicSize size, bool isFixed) {
  Entry &entry = variables.emplace_back(Entry{std::move(size), isFixed});
  if (entry.size.is(1))
    entry.digits.emplace();
  return variables.size() - 1;
}

Variable Indices::join(Digits digits) {
  Variable joined = addFree({});
  variables[joined].digits = std::move(digits);
  return joined;
}

Digits Indices::getDigits(ArrayRef<Variable> position) const {
  Digits finest;
  for (Variable variable : position) {
    if (const std::optional<Digits> &digits = variables[variable].digits)
      finest.append(getDigits(*digits));
    else
      finest.push_back(variable);
  }
  return finest;
}

LogicalResult Indices::bind(Variable variable, const Digits &digits) {
  if (llvm::is_contained(digits, variable))
    return failure();
  if (isFixed(variable)) {
    if (llvm::any_of(digits, [&](Variable digit) { return isFixed(digit); }))
      return failure();
    for (Variable digit : digits)
      variables[digit].isFixed = true;
  }
  variables[variable].digits = digits;
  return success();
}

/// Matches up the last digits of the two, or else the first.
LogicalResult Indices::alignEnds(const Digits &lhs, const Digits &rhs) {
  for (bool isLast : {true, false}) {
    Variable larger = isLast ? lhs.back() : lhs.front(),
             smaller = isLast ? rhs.back() : rhs.front();
    if (getSize(larger) == getSize(smaller))
      return unify(larger, smaller);
    if (!getSize(larger).over(getSize(smaller)))
      std::swap(larger, smaller);
    if (std::optional<SymbolicSize> size =
            getSize(larger).over(getSize(smaller))) {
      Variable rest = addFree(*size);
      return bind(larger,
                  isLast ? Digits{rest, smaller} : Digits{smaller, rest});
    }
  }
  return failure();
}

LogicalResult Indices::unify(ArrayRef<Variable> lhs, ArrayRef<Variable> rhs) {
  while (true) {
    Digits left = getDigits(lhs), right = getDigits(rhs);
    while (!left.empty() && !right.empty() && left.back() == right.back()) {
      left.pop_back();
      right.pop_back();
    }
    auto [leftStart, rightStart] =
        std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    left.erase(left.begin(), leftStart);
    right.erase(right.begin(), rightStart);
    if (left.empty() || right.empty())
      return success(left == right);

    // Of two lone variables, a free one gives way, so fixed ones keep their
    // sizes.
    if (right.size() == 1 && (left.size() > 1 || !isFixed(right[0])))
      std::swap(left, right);
    if (left.size() == 1)
      return bind(left[0], right);
    if (failed(alignEnds(left, right)))
      return failure();
  }
}

/// Numbers the digits of the axes that have any.
static SmallVector<ReassociationIndices> groupDigits(ArrayRef<Digits> axes) {
  SmallVector<ReassociationIndices> groups;
  int64_t next = 0;
  for (const Digits &digits : axes) {
    auto count = static_cast<int64_t>(digits.size());
    if (count > 0)
      groups.push_back(llvm::to_vector<2>(llvm::seq(next, next + count)));
    next += count;
  }
  return groups;
}

static SmallVector<ReassociationIndices> groupEmptyAxes(ArrayRef<Digits> axes) {
  return groupUnitAxes(llvm::map_to_vector(
      axes, [](const Digits &digits) { return !digits.empty(); }));
}

Value Indices::reshape(OpBuilder &builder, Location loc, Value tensor,
                       ArrayRef<Digits> from, ArrayRef<Digits> to) const {
  if (from == to)
    return tensor;
  SmallVector<OpFoldResult> digitSizes, axisSizes;
  for (const Digits &digits : to) {
    for (Variable digit : digits)
      digitSizes.push_back(getSize(digit).create(builder, loc));
    axisSizes.push_back(createProduct(
        builder, loc, ArrayRef(digitSizes).take_back(digits.size())));
  }
  tensor = collapseTensor(builder, loc, tensor, groupEmptyAxes(from));
  tensor = expandTensor(builder, loc, tensor, groupDigits(from), digitSizes);
  tensor = collapseTensor(builder, loc, tensor, groupDigits(to));
  return expandTensor(builder, loc, tensor, groupEmptyAxes(to), axisSizes);
}
