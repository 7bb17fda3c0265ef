//===- DriverDevice.h - What CUDA and HIP have in common --------*- C++ -*-===//
//
// HIP's module API follows the CUDA driver API call for call, and on a 64-bit
// host the two have the same ABI. A subclass supplies the symbols, and the few
// calls that differ.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_RUNTIME_DRIVERDEVICE_H
#define NORM_LIB_RUNTIME_DRIVERDEVICE_H

#include "DriverLibrary.h"
#include "norm/Runtime/Device.h"

namespace normc::runtime {

/// A context, a module or a function of the driver.
using Handle = void *;

/// Each returns 0, or the vendor's error code.
struct DriverApi {
  EntryPoint<int(unsigned flags)> initialize;
  EntryPoint<int(int *)> getDeviceCount;
  EntryPoint<int(DeviceAddress *, size_t)> allocate;
  EntryPoint<int(DeviceAddress)> release;
  EntryPoint<int(DeviceAddress, const void *, size_t)> copyToDevice;
  EntryPoint<int(void *, DeviceAddress, size_t)> copyToHost;
  EntryPoint<int(Stream)> synchronize;
  EntryPoint<int(Handle *function, Handle module, const char *)> getFunction;
  EntryPoint<int(Handle module)> unloadModule;
  EntryPoint<int(Handle function, unsigned gridX, unsigned gridY,
                 unsigned gridZ, unsigned blockX, unsigned blockY,
                 unsigned blockZ, unsigned sharedBytes, Stream,
                 void **parameters, void **extra)>
      launch;
  EntryPoint<int(Handle function, unsigned gridX, unsigned gridY,
                 unsigned gridZ, unsigned blockX, unsigned blockY,
                 unsigned blockZ, unsigned sharedBytes, Stream,
                 void **parameters)>
      launchCooperative;
  EntryPoint<int(int *value, int attribute, int device)> getAttribute;
  /// The key that ends the `extra` list of a launch.
  uintptr_t extraEnd = 0;
  /// The most blocks along each axis of a grid.
  std::array<uint32_t, 3> maxGrid = {};
};

/// A vendor's numbers for the device attributes behind `DeviceLimits`.
struct LimitAttributes {
  int cooperativeLaunch;
  int processors;
  int workgroupBytes;
};

class DriverDevice : public Device {
public:
  template <typename Subclass>
  static Result<std::unique_ptr<Device>> create(int ordinal) {
    auto device = std::make_unique<Subclass>();
    if (Status status = device->open(ordinal); !status.ok())
      return status.error();
    return std::unique_ptr<Device>(std::move(device));
  }

  std::string getChip() const final { return chip; }
  Result<std::unique_ptr<Module>> load(const Program &program) final;
  Result<DeviceAddress> allocate(uint64_t bytes) final;
  Status release(DeviceAddress address) final;
  Status copyToDevice(DeviceAddress to, const void *from, uint64_t bytes) final;
  Status copyToHost(void *to, DeviceAddress from, uint64_t bytes) final;
  Status synchronize(Stream stream) final;

protected:
  /// Starts the driver, and checks that it has a GPU `ordinal`.
  Status initialize(int ordinal);

  /// Fills `limits`.
  Status queryLimits(int device, LimitAttributes attributes);

  template <typename Signature, typename... Arguments>
  Status call(const EntryPoint<Signature> &entry, Arguments... arguments) {
    int code = entry.function(arguments...);
    if (code == 0)
      return {};
    return Error{std::string(entry.name) + " failed with " + describe(code)};
  }

  /// As `call`, with this device current. The thread's own choice is restored.
  template <typename Signature, typename... Arguments>
  Status callOnDevice(const EntryPoint<Signature> &entry,
                      Arguments... arguments) {
    Result<intptr_t> previous = enter();
    if (!previous.ok())
      return previous.error();
    Status status = call(entry, arguments...);
    leave(*previous);
    return status;
  }

  /// Makes this device current, and returns what `leave` needs to undo that.
  virtual Result<intptr_t> enter() = 0;
  virtual void leave(intptr_t previous) = 0;

  virtual std::string describe(int code) const = 0;
  virtual Result<Handle> loadModule(const Program &program) = 0;

  /// Lets `function` have all of the workgroup memory that the device offers.
  virtual Status allowWorkgroupMemory(Handle function) { return {}; }

  /// Queues a call that has been checked. `extra` holds its packed arguments.
  virtual Status enqueue(Handle function, const KernelCall &kernelCall,
                         Stream stream, void **extra);

  /// Checks the limits that only this vendor has.
  virtual Status checkLaunch(const KernelCall &kernelCall) const { return {}; }

  DriverApi api;
  std::string chip;
  DeviceLimits limits;

private:
  class LoadedModule;

  Status checkLimits(const KernelCall &kernelCall) const;
};

} // namespace normc::runtime

#endif // NORM_LIB_RUNTIME_DRIVERDEVICE_H
