//===- EntryPoints.cpp - What upstream's host lowering calls --------------===//
//
// The signatures are those that `gpu-to-llvm` and the translation of
// `gpu.launch_func` declare in LLVM 22. Pointers to memory are taken as
// integers, which are passed alike.
//
//===----------------------------------------------------------------------===//

#include "Format.h"
#include "Session.h"
#include "norm/Runtime/GPURuntime.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>

using namespace normc::runtime;

namespace {
struct ErrorHandler {
  void (*function)(const char *message, void *data) = nullptr;
  void *data = nullptr;
};

/// The start of a ranked memref. Its sizes follow, and then its strides.
struct MemRefHeader {
  DeviceAddress allocated;
  DeviceAddress aligned;
  int64_t offset;
};

struct HostRange {
  DeviceAddress begin = 0;
  uint64_t bytes = 0;
};

using Extent = std::array<intptr_t, 3>;
} // namespace

static std::mutex handlerMutex;
static ErrorHandler errorHandler;
static thread_local int defaultDevice = 0;

static void report(const char *entry, const Status &status) {
  if (status.ok())
    return;
  std::string message = concat(entry, ": ", status.error().message);
  std::unique_lock lock(handlerMutex);
  ErrorHandler handler = errorHandler;
  lock.unlock();
  if (handler.function)
    return handler.function(message.c_str(), handler.data);
  // Going on would read results that were never written, and report success.
  std::fflush(nullptr);
  std::fprintf(stderr, "error: %s\n", message.c_str());
  std::_Exit(EXIT_FAILURE);
}

template <typename T>
static T report(const char *entry, Result<T> result) {
  if (result.ok())
    return *result;
  report(entry, result.error());
  return T();
}

/// Runs `action` on the thread's default device.
template <typename Action>
static auto onDevice(const char *entry, Action action) {
  Result<DriverDevice *> device = Session::get().getDevice(defaultDevice);
  return report(entry, device.ok() ? action(**device) : device.error());
}

template <typename Entry, typename... Arguments>
static void callDriver(const char *entry, Entry DriverApi::*member,
                       Arguments... arguments) {
  onDevice(entry, [&](DriverDevice &device) {
    return device.callOnDevice(device.getApi().*member, arguments...);
  });
}

static Status narrow(const char *noun, const Extent &extent,
                     std::array<uint32_t, 3> &narrowed) {
  for (size_t axis = 0; axis < extent.size(); ++axis) {
    if (extent[axis] < 1 || extent[axis] > std::numeric_limits<uint32_t>::max())
      return Error{concat("a ", noun, " of ", extent[axis], " along ",
                          "xyz"[axis], " is out of range")};
    narrowed[axis] = extent[axis];
  }
  return {};
}

static Status launchKernel(const LoadedKernel *kernel, const Extent &cluster,
                           const Extent &grid, const Extent &block,
                           int32_t workgroupBytes, Stream stream,
                           void **parameters, void **extra) {
  if (!kernel)
    return Error{"the kernel was not loaded"};
  if (std::count(grid.begin(), grid.end(), 0) != 0)
    return {};
  KernelCall call;
  call.workgroupBytes = workgroupBytes;
  Dispatch dispatch = {kernel->function, stream, {}, parameters, extra};
  for (const Status &status :
       {narrow("cluster", cluster, dispatch.cluster),
        narrow("grid", grid, call.grid), narrow("block", block, call.block)})
    if (!status.ok())
      return Error{
          concat("cannot launch ", kernel->name, ": ", status.error().message)};
  return kernel->device->launch(kernel->name, call, dispatch);
}

/// From the lowest element of a memref to the end of its highest.
static HostRange getRange(int64_t rank, const MemRefHeader *memref,
                          int64_t elementBytes) {
  const auto *sizes = reinterpret_cast<const int64_t *>(memref + 1);
  const int64_t *strides = sizes + rank;
  int64_t lowest = memref->offset;
  int64_t highest = memref->offset;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (sizes[axis] == 0)
      return {};
    (strides[axis] < 0 ? lowest : highest) += (sizes[axis] - 1) * strides[axis];
  }
  return {memref->aligned + lowest * elementBytes,
          static_cast<uint64_t>((highest - lowest + 1) * elementBytes)};
}

extern "C" {

void normSetGpuErrorHandler(void (*handler)(const char *, void *), void *data) {
  std::lock_guard lock(handlerMutex);
  errorHandler = {handler, data};
}

void mgpuSetDefaultDevice(int32_t ordinal) {
  if (report(__func__, Session::get().getDevice(ordinal)))
    defaultDevice = ordinal;
}

//===----------------------------------------------------------------------===//
// Modules and launches
//===----------------------------------------------------------------------===//

LazyModule *mgpuModuleLoad(const char *code, size_t bytes) {
  return Session::get().addModule({code, bytes}, /*optLevel=*/std::nullopt);
}

LazyModule *mgpuModuleLoadJIT(const char *assembly, int32_t optLevel) {
  return Session::get().addModule(assembly, optLevel);
}

void mgpuModuleUnload(LazyModule *module) {
  if (module)
    report(__func__, Session::get().removeModule(module));
}

LoadedKernel *mgpuModuleGetFunction(LazyModule *module, const char *name) {
  return onDevice(__func__, [&](DriverDevice &device) {
    // A JIT that skips global constructors leaves it null.
    return module ? Session::get().getKernel(device, *module, name)
                  : Error{concat("the module of ", name, " was not loaded")};
  });
}

void mgpuLaunchKernel(LoadedKernel *kernel, intptr_t gridX, intptr_t gridY,
                      intptr_t gridZ, intptr_t blockX, intptr_t blockY,
                      intptr_t blockZ, int32_t workgroupBytes, Stream stream,
                      void **parameters, void **extra, size_t numParameters) {
  report(__func__, launchKernel(kernel, {1, 1, 1}, {gridX, gridY, gridZ},
                                {blockX, blockY, blockZ}, workgroupBytes,
                                stream, parameters, extra));
}

void mgpuLaunchClusterKernel(LoadedKernel *kernel, intptr_t clusterX,
                             intptr_t clusterY, intptr_t clusterZ,
                             intptr_t gridX, intptr_t gridY, intptr_t gridZ,
                             intptr_t blockX, intptr_t blockY, intptr_t blockZ,
                             int32_t workgroupBytes, Stream stream,
                             void **parameters, void **extra) {
  report(__func__, launchKernel(kernel, {clusterX, clusterY, clusterZ},
                                {gridX, gridY, gridZ}, {blockX, blockY, blockZ},
                                workgroupBytes, stream, parameters, extra));
}

//===----------------------------------------------------------------------===//
// Streams and events
//===----------------------------------------------------------------------===//

Stream mgpuStreamCreate() {
  return onDevice(__func__, [](DriverDevice &device) {
    return Session::get().createStream(device);
  });
}

void mgpuStreamDestroy(Stream stream) {
  onDevice(__func__, [&](DriverDevice &device) {
    return Session::get().destroyStream(device, stream);
  });
}

void mgpuStreamSynchronize(Stream stream) {
  callDriver(__func__, &DriverApi::synchronize, stream);
}

void mgpuStreamWaitEvent(Stream stream, Handle token) {
  onDevice(__func__, [&](DriverDevice &device) {
    return Session::get().waitForToken(device, stream, token);
  });
}

Handle mgpuEventCreate() { return onDevice(__func__, createEvent); }

void mgpuEventDestroy(Handle token) {
  onDevice(__func__, [&](DriverDevice &device) {
    return Session::get().destroyToken(device, token);
  });
}

void mgpuEventRecord(Handle event, Stream stream) {
  callDriver(__func__, &DriverApi::recordEvent, event, stream);
}

void mgpuEventSynchronize(Handle token) {
  onDevice(__func__, [&](DriverDevice &device) {
    return Session::get().synchronizeToken(device, token);
  });
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

DeviceAddress mgpuMemAlloc(uint64_t bytes, Stream, uint8_t isHostShared) {
  return onDevice(__func__, [&](DriverDevice &device) {
    return isHostShared ? Session::get().allocateShared(device, bytes)
                        : device.allocate(bytes);
  });
}

void mgpuMemFree(DeviceAddress address, Stream stream) {
  onDevice(__func__, [&](DriverDevice &device) {
    // Work that is still queued may use the memory.
    Status status = device.synchronize(stream);
    return status.ok() ? Session::get().release(device, address) : status;
  });
}

void mgpuMemcpy(DeviceAddress to, DeviceAddress from, size_t bytes,
                Stream stream) {
  if (bytes != 0)
    onDevice(__func__, [&](DriverDevice &device) {
      return device.enqueueCopy(to, from, bytes, stream);
    });
}

void mgpuMemset16(DeviceAddress to, uint16_t value, size_t count,
                  Stream stream) {
  if (count != 0)
    callDriver(__func__, &DriverApi::fill16, to, value, count, stream);
}

void mgpuMemset32(DeviceAddress to, uint32_t value, size_t count,
                  Stream stream) {
  if (count != 0)
    callDriver(__func__, &DriverApi::fill32, to, value, count, stream);
}

void mgpuMemHostRegisterMemRef(int64_t rank, const MemRefHeader *memref,
                               int64_t elementBytes) {
  if (HostRange range = getRange(rank, memref, elementBytes); range.bytes != 0)
    callDriver(__func__, &DriverApi::registerHost, range.begin, range.bytes,
               kMapOnAllDevices);
}

void mgpuMemHostUnregisterMemRef(int64_t rank, const MemRefHeader *memref,
                                 int64_t elementBytes) {
  if (HostRange range = getRange(rank, memref, elementBytes); range.bytes != 0)
    callDriver(__func__, &DriverApi::unregisterHost, range.begin);
}

} // extern "C"
