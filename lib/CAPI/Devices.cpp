//===- Devices.cpp - Devices, their memory and their modules --------------===//

#include "Handles.h"
#include "Isolation.h"
#include "norm/Dialect/Norm/IR/Chip.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

using namespace normc;
using namespace normc::capi;
using llvm::StringRef;

/// Gives the device to `action`, which returns a `Status`.
template <typename Action>
static NormError *useDevice(NormDevice *device, Action action) {
  if (NormError *error = requireNonNull({{"device", device}}))
    return error;
  std::unique_lock lock = device->shared->lock();
  runtime::Status status = action(*device->shared->device);
  return status.ok() ? nullptr : makeError(NORM_ERROR_DEVICE, status.error());
}

static NormError *openSimulator(int ordinal, SharedDevice &shared) {
  if (ordinal != 0)
    return makeError(NORM_ERROR_INVALID_ARGUMENT,
                     "expected the simulator's ordinal to be 0, but got " +
                         llvm::Twine(ordinal));
  initializeLLVM();
  // Simulated kernels look for math functions among the process's globals, and
  // a host that opened this library with dlopen may have none there.
  dlopen(LIBM_SO, RTLD_NOW | RTLD_GLOBAL);
  std::unique_ptr<sim::Simulator> simulator = sim::createSimulator();
  shared.simulator = simulator.get();
  shared.device = std::move(simulator);
  return nullptr;
}

static NormError *openGpu(StringRef kind, int ordinal, SharedDevice &shared) {
  if (kind != "cuda" && kind != "hip")
    return makeError(NORM_ERROR_INVALID_ARGUMENT,
                     "expected the device to be cuda, hip or sim, but got '" +
                         kind + "'");
  auto gpu = kind == "cuda" ? runtime::openCudaDevice(ordinal)
                            : runtime::openHipDevice(ordinal);
  if (!gpu.ok())
    return makeError(NORM_ERROR_DEVICE, gpu.error());
  shared.device = std::move(*gpu);
  shared.chip = shared.device->getChip();
  return nullptr;
}

NormError *normDeviceOpen(const char *kind, int ordinal, NormDevice **device) {
  if (NormError *error =
          requireNonNull({{"device", clearOutput(device)}, {"kind", kind}}))
    return error;
  auto shared = std::make_shared<SharedDevice>();
  if (NormError *error = StringRef(kind) == "sim"
                             ? openSimulator(ordinal, *shared)
                             : openGpu(kind, ordinal, *shared))
    return error;
  *device = new NormDevice{std::move(shared)};
  return nullptr;
}

void normDeviceDestroy(NormDevice *device) { delete device; }

const char *normDeviceGetChip(const NormDevice *device) {
  return device ? device->shared->chip.c_str() : nullptr;
}

NormError *normDeviceFindTarget(const NormDevice *device, const char **target) {
  if (NormError *error =
          requireNonNull({{"target", clearOutput(target)}, {"device", device}}))
    return error;
  runtime::Result<std::string> name =
      device->shared->simulator
          ? mlir::norm::Chip::kDefaultName.str()
          : mlir::norm::findTargetFor(device->shared->chip);
  if (!name.ok())
    return makeError(NORM_ERROR_DEVICE, name.error());
  *target = mlir::norm::findChip(*name)->name.data();
  return nullptr;
}

NormError *normDeviceAllocate(NormDevice *device, uint64_t bytes,
                              NormAddress *address) {
  if (NormError *error = requireNonNull({{"address", clearOutput(address)}}))
    return error;
  return useDevice(device, [&](runtime::Device &used) -> runtime::Status {
    runtime::Result<runtime::DeviceAddress> allocated = used.allocate(bytes);
    if (!allocated.ok())
      return allocated.error();
    *address = *allocated;
    return {};
  });
}

NormError *normDeviceRelease(NormDevice *device, NormAddress address) {
  return useDevice(
      device, [&](runtime::Device &used) { return used.release(address); });
}

NormError *normDeviceCopyTo(NormDevice *device, NormAddress to,
                            const void *from, uint64_t bytes) {
  if (NormError *error = requireNonNull({{"from", from || !bytes}}))
    return error;
  return useDevice(device, [&](runtime::Device &used) {
    return used.copyToDevice(to, from, bytes);
  });
}

NormError *normDeviceCopyFrom(NormDevice *device, void *to, NormAddress from,
                              uint64_t bytes) {
  if (NormError *error = requireNonNull({{"to", to || !bytes}}))
    return error;
  return useDevice(device, [&](runtime::Device &used) {
    return used.copyToHost(to, from, bytes);
  });
}

NormError *normDeviceSynchronize(NormDevice *device, NormStream stream) {
  return useDevice(
      device, [&](runtime::Device &used) { return used.synchronize(stream); });
}

NormError *normModuleLoad(NormDevice *device, const NormBundle *bundle,
                          NormModule **module) {
  if (NormError *error =
          requireNonNull({{"module", clearOutput(module)}, {"bundle", bundle}}))
    return error;
  const SharedBundle &shared = *bundle->shared;
  return useDevice(device, [&](runtime::Device &used) -> runtime::Status {
    auto program = selectProgram(shared.contents, device->shared->chip);
    if (!program.ok())
      return program.error();
    auto loaded = used.load(**program);
    if (!loaded.ok())
      return loaded.error();
    *module = new NormModule{
        device->shared, bundle->shared,
        &shared.programs[*program - shared.contents.programs.data()],
        std::move(*loaded)};
    return {};
  });
}

const NormProgram *normModuleGetProgram(const NormModule *module) {
  return module ? module->program : nullptr;
}

void normModuleDestroy(NormModule *module) { delete module; }
