//===- Invocations.cpp - Bind a function to shapes, and launch it ---------===//

#include "Handles.h"

using namespace normc;
using namespace normc::capi;

struct NormInvocation {
  NormInvocation(const NormFunction &function, runtime::Invocation invocation)
      : bundle(function.program->bundle->shared_from_this()),
        function(function), results(invocation.getResultTypes()),
        invocation(std::move(invocation)) {
    bindings.arguments.resize(function.arguments.size());
    bindings.results.resize(function.results.size());
  }

  std::shared_ptr<const SharedBundle> bundle;
  const NormFunction &function;
  TypeList results;

  /// A launch writes to the two below, so that it need not allocate.
  std::mutex mutex;
  runtime::Invocation invocation;
  runtime::Bindings bindings;
};

static NormError *makeCountError(const NormFunction &function, const char *what,
                                 size_t expected, size_t actual) {
  const runtime::Plan &plan = *function.plan;
  return makeError(
      NORM_ERROR_INVALID_ARGUMENT,
      runtime::Error{("expected " + llvm::Twine(expected) + " " + what +
                      " for @" + plan.name + ", but got " + llvm::Twine(actual))
                         .str(),
                     plan.location});
}

NormError *normInvocationCreate(const NormFunction *function,
                                const NormType *arguments, size_t numArguments,
                                const NormLayout *resultLayouts,
                                size_t numResultLayouts,
                                NormInvocation **invocation) {
  if (NormError *error = requireNonNull(
          {{"invocation", clearOutput(invocation)},
           {"function", function},
           {"arguments", arguments || !numArguments},
           {"resultLayouts", resultLayouts || !numResultLayouts}}))
    return error;
  if (numArguments != function->arguments.size())
    return makeCountError(*function, "arguments", function->arguments.size(),
                          numArguments);
  if (numResultLayouts > function->results.size())
    return makeCountError(*function, "or fewer result layouts",
                          function->results.size(), numResultLayouts);

  std::vector<runtime::ValueType> types;
  for (size_t index : llvm::seq(numArguments)) {
    auto type = readType(arguments[index], "argument " + llvm::Twine(index));
    if (!type.ok())
      return makeError(NORM_ERROR_INVALID_ARGUMENT, type.error());
    types.push_back(std::move(*type));
  }

  std::vector<runtime::LayoutChoice> layouts(numResultLayouts);
  for (size_t index : llvm::seq(numResultLayouts)) {
    auto [count, strides, offset] = resultLayouts[index];
    if (NormError *error = requireNonNull({{"strides", strides || !count}}))
      return error;
    if (size_t rank = function->results.get(index)->rank;
        count != 0 && count != rank)
      return makeCountError(*function, "strides in a result's layout", rank,
                            count);
    layouts[index].strides.assign(strides, strides + count);
    if (offset != NORM_DYNAMIC)
      layouts[index].offset = offset;
  }

  auto created = runtime::Invocation::create(*function->plan, types, layouts);
  if (!created.ok())
    return makeError(NORM_ERROR_INVALID_ARGUMENT, created.error());
  *invocation = new NormInvocation(*function, std::move(*created));
  return nullptr;
}

void normInvocationDestroy(NormInvocation *invocation) { delete invocation; }

const NormType *normInvocationGetResultType(const NormInvocation *invocation,
                                            size_t index) {
  return invocation ? invocation->results.get(index) : nullptr;
}

uint64_t normInvocationGetWorkspaceSize(const NormInvocation *invocation) {
  return invocation ? invocation->invocation.getWorkspaceBytes() : 0;
}

NormError *normInvocationLaunch(NormInvocation *invocation, NormModule *module,
                                const uint64_t *arguments, size_t numArguments,
                                const NormAddress *results, size_t numResults,
                                NormAddress workspace, uint64_t workspaceSize,
                                NormStream stream) {
  if (NormError *error =
          requireNonNull({{"invocation", invocation},
                          {"module", module},
                          {"arguments", arguments || !numArguments},
                          {"results", results || !numResults}}))
    return error;
  const NormFunction &function = invocation->function;
  if (function.program != module->program)
    return makeError(NORM_ERROR_INVALID_ARGUMENT,
                     "@" + function.plan->name +
                         " is not of the program that the module was loaded "
                         "from; find it in normModuleGetProgram(module)");
  if (numArguments != function.arguments.size())
    return makeCountError(function, "arguments", function.arguments.size(),
                          numArguments);
  if (numResults != function.results.size())
    return makeCountError(function, "results", function.results.size(),
                          numResults);

  std::scoped_lock invocationLock(invocation->mutex);
  runtime::Bindings &bindings = invocation->bindings;
  std::copy_n(arguments, numArguments, bindings.arguments.begin());
  std::copy_n(results, numResults, bindings.results.begin());
  bindings.workspace = workspace;
  bindings.workspaceBytes = workspaceSize;

  std::unique_lock deviceLock = module->device->lock();
  runtime::Status status =
      invocation->invocation.launch(*module->loaded, bindings, stream);
  // Nothing reads them, and they would grow with every launch.
  if (sim::Simulator *simulator = module->device->simulator)
    simulator->clearStatistics();
  return status.ok() ? nullptr : makeError(NORM_ERROR_DEVICE, status.error());
}
