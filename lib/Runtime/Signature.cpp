//===- Signature.cpp - Hold a call's types against a plan -----------------===//

#include "Signature.h"

#include "Evaluate.h"
#include "Format.h"

#include <algorithm>

using namespace normc::runtime;

static bool conformsTo(const ValueType &type, const ValueType &declared) {
  return type.element == declared.element &&
         type.isScalar == declared.isScalar &&
         std::equal(type.shape.begin(), type.shape.end(),
                    declared.shape.begin(), declared.shape.end(),
                    [](int64_t size, int64_t wanted) {
                      return wanted == kDynamicSize || size == wanted;
                    });
}

Status normc::runtime::checkArguments(const Plan &plan,
                                      const std::vector<ValueType> &arguments) {
  if (arguments.size() != plan.arguments.size())
    return Error{concat("expected ", plan.arguments.size(), " arguments for @",
                        plan.name, ", but got ", arguments.size()),
                 plan.location};
  for (size_t index = 0; index < arguments.size(); ++index) {
    const ValueType &type = arguments[index];
    ValueType declared = getDeclaredType(plan, index);
    if (!conformsTo(type, declared))
      return Error{concat("expected argument ", index, " of @", plan.name,
                          " to be ", toString(declared), ", but got ",
                          toString(type)),
                   plan.location};
    if (!getByteSize(type))
      return Error{concat("argument ", index, " of @", plan.name, ", ",
                          toString(type),
                          ", has a negative size or over 2^63 bytes"),
                   plan.location};
    if (Status status = checkLayout(plan, index, type); !status.ok())
      return status;
  }
  return {};
}

std::string normc::runtime::describeBuffer(const Plan &plan, size_t number) {
  if (number < plan.arguments.size())
    return concat("argument ", number);
  number -= plan.arguments.size();
  return number < plan.results.size() ? concat("result ", number)
                                      : "the workspace";
}

bool normc::runtime::hasDistinctElements(const ValueType &type) {
  Shape strides = getStrides(type);
  std::vector<std::pair<int64_t, int64_t>> axes;
  for (size_t axis = 0; axis < strides.size(); ++axis)
    if (type.shape[axis] > 1)
      axes.emplace_back(strides[axis], type.shape[axis]);
  std::sort(axes.begin(), axes.end());
  int64_t last = 0;
  for (auto [stride, size] : axes) {
    int64_t reach = 0;
    if (stride <= last || __builtin_mul_overflow(stride, size - 1, &reach) ||
        __builtin_add_overflow(last, reach, &last))
      return false;
  }
  return true;
}

Status normc::runtime::checkLayout(const Plan &plan, size_t number,
                                   const ValueType &type) {
  auto expected = [&](const auto &...parts) {
    return Error{concat("expected ", describeBuffer(plan, number), " of @",
                        plan.name, " to ", parts...),
                 plan.location};
  };
  Shape strides = getStrides(type);
  if (strides.size() != type.shape.size())
    return expected("have ", type.shape.size(), " strides, but got ",
                    strides.size());
  for (size_t axis = 0; axis < strides.size(); ++axis)
    if (strides[axis] < 0)
      return expected("have no negative stride, but got ", strides[axis],
                      " along axis ", axis);
  if (type.offset < 0)
    return expected("have no negative offset, but got ", type.offset);
  std::optional<uint64_t> bytes = getStorageBytes(type);
  if (!bytes)
    return expected("span less than 2^63 bytes, but got ", toString(type));
  if (*bytes == 0)
    return {};

  const Parameter &declared = getParameter(plan, number);
  Shape wanted =
      getStrides({type.element, type.shape, false, declared.strides});
  // Nothing steps along an axis of one element.
  for (size_t axis = 0; axis < strides.size(); ++axis)
    if (wanted[axis] != kDynamicSize && wanted[axis] != strides[axis] &&
        type.shape[axis] > 1)
      return expected(declared.strides.empty() ? "be dense, with" : "have",
                      " stride ", wanted[axis], " along axis ", axis,
                      ", but got ", strides[axis]);
  if (declared.offset != kDynamicSize && declared.offset != type.offset)
    return expected("have offset ", declared.offset, ", but got ", type.offset);
  if (number >= plan.arguments.size() && !hasDistinctElements(type))
    return expected("have a place for each element, but the axes of ",
                    toString(type), " overlap");
  return {};
}
