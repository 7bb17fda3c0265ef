//===- Invocation.h - A function, bound to argument shapes ------*- C++ -*-===//

#ifndef NORM_RUNTIME_INVOCATION_H
#define NORM_RUNTIME_INVOCATION_H

#include "norm/Runtime/Device.h"
#include "norm/Runtime/ValueType.h"

namespace normc::runtime {

/// The memory and the scalars of one run. An empty buffer may be null.
struct Bindings {
  /// A tensor's address, or a scalar's bit pattern in the low bytes.
  std::vector<uint64_t> arguments;
  std::vector<DeviceAddress> results;
  DeviceAddress workspace = 0;
  uint64_t workspaceBytes = 0;
};

/// Everything about a call that follows from shapes and layouts. Make one for
/// each set of them and launch it any number of times, from one thread at a
/// time. The plan must outlive it.
class Invocation {
public:
  /// Checks `arguments` against the signature and the requirements of `plan`.
  /// `resultLayouts` may stop short of the last result.
  static Result<Invocation>
  create(const Plan &plan, const std::vector<ValueType> &arguments,
         const std::vector<LayoutChoice> &resultLayouts = {});

  const std::vector<ValueType> &getResultTypes() const { return resultTypes; }

  /// The scratch memory that `launch` needs. Its contents do not matter.
  uint64_t getWorkspaceBytes() const { return workspaceBytes; }

  /// The kernels that `launch` queues, in order, on a device with `limits` and
  /// with every address a multiple of `kBufferAlignment`.
  Result<std::vector<std::string>> getKernels(const DeviceLimits &limits) const;

  /// Queues the kernels on `stream`. Unless it fails, this allocates nothing,
  /// on the host or the device, and does not wait. Results and the workspace
  /// must not overlap any other buffer.
  Status launch(Module &module, const Bindings &bindings, Stream stream);

private:
  /// The state of one of the plan's launches. `call` lacks only the bindings.
  struct Step {
    const Launch *launch;
    KernelCall call;
    /// What to add to each argument's binding.
    std::vector<uint64_t> offsets;
    bool isTaken = false;
  };

  /// The bytes that a buffer spans, from its address. A scalar has none.
  struct Extent {
    uint64_t begin = 0;
    uint64_t size = 0;
    /// Less than `kBufferAlignment` if the kernels take a dynamic offset.
    uint64_t alignment = kBufferAlignment;
  };

  explicit Invocation(const Plan &plan) : plan(&plan) {}

  Status addResults(const std::vector<LayoutChoice> &layouts);
  void addStep(const Launch &launch);

  /// Checks the requirements and fills in the steps. Without `limits`, it
  /// leaves out those that depend on the device.
  Status prepare(const DeviceLimits *limits);
  Status prepareStep(Step &step);
  Error withArguments(Error error) const;

  Status checkBindings(const Bindings &bindings) const;

  const Plan *plan;
  std::vector<ValueType> resultTypes;
  uint64_t workspaceBytes = 0;
  /// The arguments and the results, with their strides written out.
  std::vector<ValueType> tensors;
  /// For each of those, the elements by which its address was rounded down.
  std::vector<int64_t> shifts;
  /// For each of those, and then the workspace.
  std::vector<Extent> extents;
  /// For each of the plan's expressions.
  std::vector<std::optional<int64_t>> values;
  std::vector<Step> steps;
  /// The device that the steps suit, with the present `shifts`.
  std::optional<DeviceLimits> preparedFor;
};

} // namespace normc::runtime

#endif // NORM_RUNTIME_INVOCATION_H
