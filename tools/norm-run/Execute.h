//===- Execute.h - One call, from host memory to host memory ----*- C++ -*-===//

#ifndef NORM_RUN_EXECUTE_H
#define NORM_RUN_EXECUTE_H

#include "Inputs.h"

namespace normc::run {

/// A device buffer, called `argument0`, `result0` or `workspace`.
struct NamedBuffer {
  std::string name;
  runtime::DeviceAddress address;
};

struct Execution {
  std::vector<HostValue> results;
  /// They have been released, but the simulator's counts refer to them.
  std::vector<NamedBuffer> buffers;
  /// What --sample-json writes.
  std::string sample;
};

Result<Execution> execute(runtime::Device &device,
                          const runtime::Program &program, Call &call);

} // namespace normc::run

#endif // NORM_RUN_EXECUTE_H
