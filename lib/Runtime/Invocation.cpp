//===- Invocation.cpp - Evaluate a plan and queue its launches ------------===//
//
// `create` settles all that it can, so that errors come early. Only `launch`
// knows the device's limits, and how far each address is from alignment. When
// either changes it evaluates the plan again, in the storage that `create`
// made.
//
//===----------------------------------------------------------------------===//

#include "norm/Runtime/Invocation.h"

#include "Evaluate.h"
#include "Format.h"
#include "Signature.h"

#include <algorithm>
#include <limits>

using namespace normc::runtime;
using Source = KernelArgument::Kind;

static Error makeRangeError(const Plan &plan, const std::string &subject) {
  return Error{concat(subject, " is out of range"), plan.location};
}

static bool isComputed(KernelArgument argument) {
  return argument.kind == Source::Workspace || argument.kind == Source::Integer;
}

/// `pending` is from `findPending`, or empty once everything is known.
static bool isPending(const std::vector<bool> &pending, ExpressionId id) {
  return !pending.empty() && pending[id];
}

static bool isPending(const std::vector<bool> &pending, const Launch &launch) {
  auto test = [&](ExpressionId id) { return isPending(pending, id); };
  return std::any_of(launch.conditions.begin(), launch.conditions.end(),
                     test) ||
         std::any_of(launch.grid.begin(), launch.grid.end(), test) ||
         std::any_of(launch.arguments.begin(), launch.arguments.end(),
                     [&](KernelArgument argument) {
                       return isComputed(argument) && test(argument.index);
                     });
}

static Status checkRequirements(const Plan &plan,
                                const std::vector<Value> &values,
                                const std::vector<bool> &pending) {
  for (const auto &[condition, message, location] : plan.requirements)
    if (!isPending(pending, condition) && values[condition].value_or(0) == 0)
      return Error{message, location};
  return {};
}

//===----------------------------------------------------------------------===//
// From shapes and layouts
//===----------------------------------------------------------------------===//

Result<Invocation>
Invocation::create(const Plan &plan, const std::vector<ValueType> &arguments,
                   const std::vector<LayoutChoice> &resultLayouts) {
  if (Status status = verifyPlan(plan); !status.ok())
    return status.error();
  if (Status status = checkArguments(plan, arguments); !status.ok())
    return status.error();
  if (resultLayouts.size() > plan.results.size())
    return Error{concat("expected layouts for at most ", plan.results.size(),
                        " results of @", plan.name, ", but got ",
                        resultLayouts.size()),
                 plan.location};

  Invocation invocation(plan);
  invocation.tensors = arguments;
  for (ValueType &type : invocation.tensors)
    type.strides = getStrides(type);
  invocation.shifts.resize(arguments.size() + plan.results.size());
  invocation.values.resize(plan.expressions.size());
  if (Status status = invocation.addResults(resultLayouts); !status.ok())
    return status.error();

  for (const ValueType &type : invocation.tensors) {
    size_t number = invocation.extents.size();
    Extent &extent = invocation.extents.emplace_back();
    uint64_t end = type.isScalar ? 0 : getStorageBytes(type).value_or(0);
    if (end == 0)
      continue;
    extent.begin = type.offset * getByteWidth(type.element);
    extent.size = end - extent.begin;
    if (getParameter(plan, number).offset == kDynamicSize)
      extent.alignment = getByteWidth(type.element);
  }
  invocation.extents.push_back({0, invocation.workspaceBytes});

  for (const Launch &launch : plan.launches)
    invocation.addStep(launch);
  if (Status status = invocation.prepare(/*limits=*/nullptr); !status.ok())
    return status.error();
  return invocation;
}

Error Invocation::withArguments(Error error) const {
  std::vector<ValueType> arguments = tensors;
  arguments.resize(plan->arguments.size());
  for (ValueType &type : arguments)
    if (type.strides == getStrides({type.element, type.shape}))
      type.strides.clear();
  error.message += concat("; @", plan->name, " was called with (",
                          join(arguments, toString), ")");
  return error;
}

/// Sizes the results and the workspace, from the arguments alone.
Status Invocation::addResults(const std::vector<LayoutChoice> &layouts) {
  evaluate(*plan, tensors, shifts, /*limits=*/nullptr, values);
  if (Status status =
          checkRequirements(*plan, values, findPending(*plan, tensors.size()));
      !status.ok())
    return withArguments(status.error());

  for (const Parameter &result : plan->results) {
    size_t index = resultTypes.size();
    Shape shape;
    for (ExpressionId id : result.shape)
      shape.push_back(values[id].value_or(-1));
    if (!getByteSize({result.type, shape}))
      return withArguments(
          makeRangeError(*plan, concat("the size of result ", index)));
    ValueType type =
        chooseLayout(result, shape,
                     index < layouts.size() ? layouts[index] : LayoutChoice());
    if (Status status = checkLayout(*plan, tensors.size(), type); !status.ok())
      return status;
    resultTypes.push_back(type);
    type.strides = getStrides(type);
    tensors.push_back(std::move(type));
  }

  int64_t bytes = values[plan->workspaceBytes].value_or(-1);
  if (bytes < 0)
    return withArguments(makeRangeError(*plan, "the size of the workspace"));
  workspaceBytes = bytes;
  return {};
}

void Invocation::addStep(const Launch &launch) {
  KernelCall call;
  call.block = launch.block;
  call.clusterSize = launch.clusterSize;
  call.workgroupBytes = launch.workgroupBytes;
  call.isCooperative = launch.isCooperative;
  call.isDependent = launch.isDependent;
  for (auto [kind, index] : launch.arguments) {
    uint32_t size = sizeof(DeviceAddress);
    if (kind == Source::Argument && plan->arguments[index].isScalar)
      size = getByteWidth(plan->arguments[index].type);
    call.arguments.push_back({0, size});
  }
  steps.push_back({&launch, std::move(call),
                   std::vector<uint64_t>(launch.arguments.size())});
}

//===----------------------------------------------------------------------===//
// From the device and the addresses too
//===----------------------------------------------------------------------===//

Status Invocation::prepare(const DeviceLimits *limits) {
  preparedFor.reset();
  evaluate(*plan, tensors, shifts, limits, values);
  std::vector<bool> pending;
  if (!limits)
    pending = findPending(*plan, tensors.size());
  if (Status status = checkRequirements(*plan, values, pending); !status.ok())
    return withArguments(status.error());
  // A shifted offset may pick a variant that the workspace was not sized for.
  if (static_cast<uint64_t>(values[plan->workspaceBytes].value_or(-1)) >
      workspaceBytes)
    return withArguments({"these addresses need a larger workspace: give "
                          "aligned ones, and offsets from them",
                          plan->location});
  for (Step &step : steps)
    if (!isPending(pending, *step.launch))
      if (Status status = prepareStep(step); !status.ok())
        return withArguments(status.error());
  if (limits)
    preparedFor = *limits;
  return {};
}

Status Invocation::prepareStep(Step &step) {
  const Launch &launch = *step.launch;
  step.isTaken = false;
  for (ExpressionId id : launch.conditions) {
    if (!values[id])
      return makeRangeError(*plan, concat("the condition of ", launch.kernel));
    if (values[id] == 0)
      return {};
  }
  if (std::any_of(launch.grid.begin(), launch.grid.end(),
                  [&](ExpressionId id) { return values[id] == 0; }))
    return {};

  for (size_t axis = 0; axis < launch.grid.size(); ++axis) {
    Value size = values[launch.grid[axis]];
    if (!size)
      return makeRangeError(*plan, concat("the grid of ", launch.kernel));
    if (*size < 0 || *size > std::numeric_limits<uint32_t>::max())
      return makeRangeError(*plan,
                            concat("the grid of ", launch.kernel, ", ", *size,
                                   " blocks along ", "xyz"[axis], ","));
    step.call.grid[axis] = *size;
  }

  for (size_t i = 0; i < step.offsets.size(); ++i) {
    KernelArgument argument = launch.arguments[i];
    Value offset = isComputed(argument) ? values[argument.index] : 0;
    if (!offset || (argument.kind == Source::Workspace &&
                    static_cast<uint64_t>(*offset) > workspaceBytes))
      return makeRangeError(*plan,
                            concat("parameter ", i, " of ", launch.kernel));
    step.offsets[i] = *offset;
  }
  step.isTaken = true;
  return {};
}

Result<std::vector<std::string>>
Invocation::getKernels(const DeviceLimits &limits) const {
  Invocation copy = *this;
  std::fill(copy.shifts.begin(), copy.shifts.end(), 0);
  if (Status status = copy.prepare(&limits); !status.ok())
    return status.error();
  std::vector<std::string> kernels;
  for (const Step &step : copy.steps)
    if (step.isTaken)
      kernels.push_back(step.launch->kernel);
  return kernels;
}

/// Counts through the arguments, the results and the workspace.
static uint64_t getBinding(const Bindings &bindings, size_t buffer) {
  if (buffer < bindings.arguments.size())
    return bindings.arguments[buffer];
  buffer -= bindings.arguments.size();
  return buffer < bindings.results.size() ? bindings.results[buffer]
                                          : bindings.workspace;
}

Status Invocation::checkBindings(const Bindings &bindings) const {
  auto fail = [&](const auto &...parts) {
    return Error{concat("cannot launch @", plan->name, ": ", parts...),
                 plan->location};
  };
  size_t firstResult = plan->arguments.size();
  if (bindings.arguments.size() != firstResult ||
      bindings.results.size() != plan->results.size())
    return fail("expected ", firstResult, " arguments and ",
                plan->results.size(), " results, but got ",
                bindings.arguments.size(), " and ", bindings.results.size());
  if (bindings.workspaceBytes < workspaceBytes)
    return fail("expected a workspace of ", workspaceBytes, " bytes, but got ",
                bindings.workspaceBytes);

  auto describe = [&](size_t buffer) { return describeBuffer(*plan, buffer); };
  auto getStart = [&](size_t buffer) {
    return getBinding(bindings, buffer) + extents[buffer].begin;
  };
  auto startsInside = [&](size_t inner, size_t outer) {
    return getStart(inner) - getStart(outer) < extents[outer].size;
  };

  for (size_t buffer = 0; buffer < extents.size(); ++buffer) {
    if (extents[buffer].size == 0)
      continue;
    DeviceAddress address = getBinding(bindings, buffer);
    if (address == 0)
      return fail(describe(buffer), " is null");
    if (address % extents[buffer].alignment != 0)
      return fail("expected ", describe(buffer), " to be aligned to ",
                  extents[buffer].alignment, " bytes, but its address is 0x",
                  std::hex, address);
    // Arguments are only read, so they may overlap each other.
    for (size_t other = 0; buffer >= firstResult && other < buffer; ++other)
      if (extents[other].size != 0 &&
          (startsInside(buffer, other) || startsInside(other, buffer)))
        return fail(describe(buffer), " overlaps ", describe(other),
                    other < firstResult && buffer < tensors.size()
                        ? ", but kernels do not work in place"
                        : "");
  }
  return {};
}

Status Invocation::launch(Module &module, const Bindings &bindings,
                          Stream stream) {
  if (Status status = checkBindings(bindings); !status.ok())
    return status;

  // Kernels need aligned addresses, so the rest moves into the offset.
  auto getExcess = [&](size_t tensor) {
    return extents[tensor].alignment == kBufferAlignment
               ? 0
               : getBinding(bindings, tensor) % kBufferAlignment;
  };
  for (size_t tensor = 0; tensor < tensors.size(); ++tensor) {
    auto shift =
        static_cast<int64_t>(getExcess(tensor) / extents[tensor].alignment);
    if (std::exchange(shifts[tensor], shift) != shift)
      preparedFor.reset();
  }
  DeviceLimits limits = module.getLimits();
  if (!preparedFor || preparedFor->processors != limits.processors ||
      preparedFor->workgroupBytes != limits.workgroupBytes)
    if (Status status = prepare(&limits); !status.ok())
      return status;

  auto getBase = [&](KernelArgument argument) -> uint64_t {
    if (isComputed(argument))
      return argument.kind == Source::Workspace ? bindings.workspace : 0;
    size_t tensor = argument.index;
    if (argument.kind == Source::Result)
      tensor += bindings.arguments.size();
    return getBinding(bindings, tensor) - getExcess(tensor);
  };
  for (auto &[launch, call, offsets, isTaken] : steps) {
    if (!isTaken)
      continue;
    for (size_t i = 0; i < offsets.size(); ++i)
      call.arguments[i].bits = getBase(launch->arguments[i]) + offsets[i];
    Status status = module.launch(launch->kernel, call, stream);
    if (!status.ok())
      return status;
  }
  return {};
}
