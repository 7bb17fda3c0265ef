//===- Signature.h - Hold a call's types against a plan ---------*- C++ -*-===//

#ifndef NORM_LIB_RUNTIME_SIGNATURE_H
#define NORM_LIB_RUNTIME_SIGNATURE_H

#include "norm/Runtime/ValueType.h"

namespace normc::runtime {

Status checkArguments(const Plan &plan,
                      const std::vector<ValueType> &arguments);

/// Checks the strides and the offset of tensor `number`, counting through the
/// arguments and then the results. Its shape is already checked.
Status checkLayout(const Plan &plan, size_t number, const ValueType &type);

/// `argument 1`, `result 0` or, after the last of those, `the workspace`.
std::string describeBuffer(const Plan &plan, size_t number);

/// Whether each axis steps over all of the axes with smaller strides, so that
/// no two elements have the same place.
bool hasDistinctElements(const ValueType &type);

} // namespace normc::runtime

#endif // NORM_LIB_RUNTIME_SIGNATURE_H
