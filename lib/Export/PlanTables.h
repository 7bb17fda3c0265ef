//===- PlanTables.h - A bundle as C initializers ----------------*- C++ -*-===//

#ifndef NORM_LIB_EXPORT_PLANTABLES_H
#define NORM_LIB_EXPORT_PLANTABLES_H

#include "norm/Runtime/Bundle.h"

namespace normc {

/// The largest of each thing in a bundle, which sizes the C's arrays. None is
/// 0.
struct Capacities {
  explicit Capacities(const runtime::Bundle &bundle);

  size_t rank = 1;
  size_t parameters = 1;
  size_t expressions = 1;
  size_t kernels = 1;
  size_t kernelArguments = 1;
};

/// Defines `programs`, in the types of Embedded/Tables.c.
std::string definePrograms(const runtime::Bundle &bundle);

} // namespace normc

#endif // NORM_LIB_EXPORT_PLANTABLES_H
