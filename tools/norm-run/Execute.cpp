//===- Execute.cpp - One call, from host memory to host memory ------------===//

#include "Execute.h"

#include "llvm/ADT/STLExtras.h"

using namespace normc;
using namespace normc::run;
using runtime::DeviceAddress;

/// Unlike an argument's poison, so that copying that is noticed.
static constexpr uint8_t kResultPoison = 0xfd;

namespace {
/// Records each buffer in `execution` as it goes, for the caller to release.
class Executor {
public:
  Executor(runtime::Device &device, Call &call, Execution &execution)
      : device(device), call(call), execution(execution) {}

  Status run(runtime::Module &module) {
    Status status = bindArguments();
    if (status.ok())
      status = bindResults();
    if (!status.ok())
      return status;
    bindings.workspaceBytes = call.invocation.getWorkspaceBytes();
    auto workspace = allocate("workspace", bindings.workspaceBytes);
    if (!workspace.ok())
      return workspace.error();
    bindings.workspace = *workspace;

    status = call.invocation.launch(module, bindings, /*stream=*/nullptr);
    if (status.ok())
      status = device.synchronize(/*stream=*/nullptr);
    for (size_t index = 0; status.ok() && index < views.size(); ++index)
      status = fetchResult(index);
    return status;
  }

private:
  Result<DeviceAddress> allocate(std::string name, uint64_t bytes) {
    if (bytes == 0)
      return DeviceAddress{0};
    Result<DeviceAddress> address = device.allocate(bytes);
    if (address.ok())
      execution.buffers.push_back({std::move(name), *address});
    return address;
  }

  Result<DeviceAddress> upload(std::string name, const HostValue &value) {
    StringRef bytes = value.getBytes();
    Result<DeviceAddress> address = allocate(std::move(name), bytes.size());
    if (!address.ok() || bytes.empty())
      return address;
    Status status = device.copyToDevice(*address, bytes.data(), bytes.size());
    return status.ok() ? address : status.error();
  }

  Status bindArguments() {
    for (auto [index, value, view] :
         llvm::enumerate(call.arguments, call.views)) {
      Result<uint64_t> binding =
          value.getType().isScalar ? value.getBits(0)
                                   : upload(llvm::formatv("argument{0}", index),
                                            view ? view->getMemory() : value);
      if (!binding.ok())
        return binding.error();
      bindings.arguments.push_back(*binding);
    }
    return {};
  }

  Status bindResults() {
    for (auto [index, type] :
         llvm::enumerate(call.invocation.getResultTypes())) {
      Result<HostValue> result =
          HostValue::allocate({type.element, type.shape});
      if (!result.ok())
        return result.error();
      std::optional<ViewStorage> &view = views.emplace_back();
      if (!isDense(type)) {
        Result<ViewStorage> storage =
            ViewStorage::allocate(type, kResultPoison);
        if (!storage.ok())
          return storage.error();
        view = std::move(*storage);
      }
      std::string name = llvm::formatv("result{0}", index);
      auto address = view ? upload(name, view->getMemory())
                          : allocate(name, result->getBytes().size());
      if (!address.ok())
        return address.error();
      bindings.results.push_back(*address);
      execution.results.push_back(std::move(*result));
    }
    return {};
  }

  Status fetchResult(size_t index) {
    HostValue &result = execution.results[index];
    std::optional<ViewStorage> &view = views[index];
    HostValue &memory = view ? view->getMemory() : result;
    if (result.getBytes().empty())
      return {};
    Status status = device.copyToHost(memory.getData(), bindings.results[index],
                                      memory.getBytes().size());
    if (!status.ok() || !view)
      return status;
    view->load(result);
    if (std::optional<size_t> stray = view->findStrayWrite())
      return makeError("a kernel wrote to element {0} of the buffer of result "
                       "{1}, which is not part of {2}",
                       *stray, index,
                       toString(call.invocation.getResultTypes()[index]));
    return {};
  }

  runtime::Device &device;
  Call &call;
  Execution &execution;
  runtime::Bindings bindings;
  /// For each result that is not dense.
  std::vector<std::optional<ViewStorage>> views;
};
} // namespace

Result<Execution> run::execute(runtime::Device &device,
                               const runtime::Program &program, Call &call) {
  auto module = device.load(program);
  if (!module.ok())
    return module.error();
  Execution execution;
  Status status = Executor(device, call, execution).run(**module);
  for (const NamedBuffer &buffer : execution.buffers)
    if (Status released = device.release(buffer.address); status.ok())
      status = released;
  if (!status.ok())
    return status.error();
  return execution;
}
