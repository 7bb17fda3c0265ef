//===- Session.h - The state behind the mgpu functions ----------*- C++ -*-===//

#ifndef NORM_LIB_GPURUNTIME_SESSION_H
#define NORM_LIB_GPURUNTIME_SESSION_H

#include "DriverDevice.h"

#include <map>
#include <mutex>
#include <set>

namespace normc::runtime {

/// A kernel on one device.
struct LoadedKernel {
  DriverDevice *device = nullptr;
  Handle function = nullptr;
  std::string name;
};

/// Upstream loads its modules before `main`, and so before a program can choose
/// a GPU. This holds the code, for each GPU to load when it first needs it.
struct LazyModule {
  struct Copy {
    Handle module = nullptr;
    std::map<std::string, LoadedKernel, std::less<>> kernels;
  };
  Program program;
  std::optional<int> optLevel;
  std::map<DriverDevice *, Copy> copies = {};
};

/// One for the process. Any thread may call it.
class Session {
public:
  static Session &get();

  /// GPU `ordinal` of the vendor that the first module is for. Before there is
  /// a module, the first vendor that has such a GPU.
  Result<DriverDevice *> getDevice(int ordinal);

  LazyModule *addModule(std::string code, std::optional<int> optLevel);
  Status removeModule(LazyModule *module);
  Result<LoadedKernel *> getKernel(DriverDevice &device, LazyModule &module,
                                   const char *name);

  Result<Stream> createStream(DriverDevice &device);
  Status destroyStream(DriverDevice &device, Stream stream);

  // `gpu-to-llvm` takes any token that has crossed a call or a branch for an
  // event, though it is still a stream. These take either, and treat a stream
  // of ours as upstream would have, had it seen where the stream came from.
  Status waitForToken(DriverDevice &device, Stream stream, Handle token);
  Status synchronizeToken(DriverDevice &device, Handle token);
  Status destroyToken(DriverDevice &device, Handle token);

  Result<DeviceAddress> allocateShared(DriverDevice &device, uint64_t bytes);
  Status release(DriverDevice &device, DeviceAddress address);

private:
  enum class TokenKind : uint8_t { Event, Stream, FinishedStream };

  TokenKind getKind(Handle token);

  std::mutex mutex;
  Result<std::unique_ptr<Device>> (*openDevice)(int ordinal) = nullptr;
  std::map<int, std::unique_ptr<Device>> devices;
  std::map<Stream, TokenKind> streams;
  std::set<DeviceAddress> pinned;
};

Result<Handle> createEvent(DriverDevice &device);

/// For host memory that the kernels of every GPU can reach, in both vendors'
/// numbering: PORTABLE and DEVICEMAP.
constexpr unsigned kMapOnAllDevices = 1 | 2;

} // namespace normc::runtime

#endif // NORM_LIB_GPURUNTIME_SESSION_H
