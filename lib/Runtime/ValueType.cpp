//===- ValueType.cpp - The shape and layout of a tensor -------------------===//

#include "norm/Runtime/ValueType.h"

#include "Format.h"
#include "Signature.h"

#include <algorithm>
#include <limits>

using namespace normc::runtime;

static std::string describeNumber(int64_t number) {
  return number == kDynamicSize ? "?" : concat(number);
}

std::string normc::runtime::toString(const ValueType &type) {
  if (type.isScalar)
    return getName(type.element);
  std::string text = "tensor<";
  for (int64_t size : type.shape)
    text += describeNumber(size) + "x";
  text += getName(type.element);
  if (!type.strides.empty() || type.offset != 0)
    text += concat(
        ", strided<[", join(getStrides(type), describeNumber), "]",
        type.offset ? ", offset: " + describeNumber(type.offset) : "", ">");
  return text + ">";
}

std::optional<uint64_t> normc::runtime::getByteSize(const ValueType &type) {
  int64_t bytes = getByteWidth(type.element);
  for (int64_t size : type.shape)
    if (size < 0 || __builtin_mul_overflow(bytes, size, &bytes))
      return std::nullopt;
  return bytes;
}

ValueType normc::runtime::getDeclaredType(const Plan &plan, size_t index) {
  return getDeclaredType(plan, plan.arguments[index]);
}

ValueType normc::runtime::getDeclaredType(const Plan &plan,
                                          const Parameter &parameter) {
  ValueType type{parameter.type,
                 {},
                 parameter.isScalar,
                 parameter.strides,
                 parameter.offset};
  for (ExpressionId id : parameter.shape) {
    const Expression &size = plan.expressions[id];
    bool isStatic = size.kind == Expression::Kind::Constant;
    type.shape.push_back(isStatic ? size.lhs : kDynamicSize);
  }
  return type;
}

/// A stride that overflows is left for `getStorageBytes` to refuse.
static int64_t multiplySaturating(int64_t stride, int64_t size) {
  int64_t product = 0;
  return __builtin_mul_overflow(stride, size, &product)
             ? std::numeric_limits<int64_t>::max()
             : product;
}

Shape normc::runtime::getStrides(const ValueType &type) {
  if (!type.strides.empty())
    return type.strides;
  Shape strides(type.shape.size(), 1);
  for (size_t axis = strides.size(); axis > 1; --axis)
    strides[axis - 2] =
        multiplySaturating(strides[axis - 1], type.shape[axis - 1]);
  return strides;
}

std::optional<uint64_t> normc::runtime::getStorageBytes(const ValueType &type) {
  std::optional<uint64_t> dense = getByteSize(type);
  Shape strides = getStrides(type);
  if (!dense || strides.size() != type.shape.size() || type.offset < 0)
    return std::nullopt;
  if (*dense == 0)
    return 0;
  int64_t last = type.offset;
  for (size_t axis = 0; axis < strides.size(); ++axis)
    if (strides[axis] < 0 ||
        __builtin_add_overflow(
            last, multiplySaturating(strides[axis], type.shape[axis] - 1),
            &last))
      return std::nullopt;
  uint64_t width = getByteWidth(type.element);
  if (static_cast<uint64_t>(last) >=
      std::numeric_limits<int64_t>::max() / width)
    return std::nullopt;
  return (last + 1) * width;
}

/// Gives the dynamic ones of `declared` their dense values. If the static ones
/// are in the way, as in a transpose, the dynamic ones go outside them.
static Shape fillStrides(const Shape &declared, const Shape &shape) {
  Shape strides = getStrides({{}, shape});
  int64_t outside = 1;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (declared[axis] == kDynamicSize)
      continue;
    strides[axis] = declared[axis];
    outside = std::max(outside, multiplySaturating(strides[axis], shape[axis]));
  }
  if (hasDistinctElements({{}, shape, false, strides}))
    return strides;
  for (size_t axis = shape.size(); axis-- > 0;) {
    if (declared[axis] != kDynamicSize)
      continue;
    strides[axis] = outside;
    outside = multiplySaturating(outside, shape[axis]);
  }
  return strides;
}

ValueType normc::runtime::chooseLayout(const Parameter &parameter,
                                       const Shape &shape,
                                       const LayoutChoice &choice) {
  ValueType type{
      parameter.type, shape, parameter.isScalar, choice.strides,
      choice.offset.value_or(std::max<int64_t>(parameter.offset, 0))};
  if (type.strides.empty() && parameter.strides.size() == shape.size())
    type.strides = fillStrides(parameter.strides, shape);
  return type;
}
