//===- DriverDevice.cpp - What CUDA and HIP have in common ----------------===//

#include "DriverDevice.h"

#include "Format.h"

#include <cstring>
#include <map>

using namespace normc::runtime;

static_assert(sizeof(void *) == sizeof(DeviceAddress) &&
                  __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "HIP's pointers and the kernel arguments are passed as integers");

/// What both vendors allow for the arguments of a kernel.
static constexpr size_t kMaxArgumentBytes = 4096;

/// Keys of a launch's `extra` list, the same for both vendors.
static constexpr uintptr_t kExtraBufferPointer = 1;
static constexpr uintptr_t kExtraBufferSize = 2;

using ArgumentBuffer = std::array<char, kMaxArgumentBytes>;

/// Lays `arguments` out as the kernel reads them, and returns the size.
static Result<size_t> packArguments(const std::vector<KernelValue> &arguments,
                                    ArgumentBuffer &buffer) {
  size_t end = 0;
  for (auto [bits, size] : arguments) {
    if (size != 1 && size != 2 && size != 4 && size != 8)
      return Error{
          concat("an argument has ", size, " bytes, not 1, 2, 4 or 8")};
    size_t start = (end + size - 1) / size * size;
    end = start + size;
    if (end > buffer.size())
      return Error{concat("its ", arguments.size(), " arguments exceed ",
                          buffer.size(), " bytes")};
    std::memcpy(&buffer[start], &bits, size);
  }
  return end;
}

static std::string describeExtent(const std::array<uint32_t, 3> &extent) {
  return concat(extent[0], "x", extent[1], "x", extent[2]);
}

static Error makeLaunchError(std::string_view kernel, const KernelCall &call,
                             const Error &cause) {
  return Error{concat("cannot launch ", kernel, " with grid ",
                      describeExtent(call.grid), " and block ",
                      describeExtent(call.block), ": ", cause.message)};
}

class DriverDevice::LoadedModule final : public Module {
public:
  LoadedModule(DriverDevice &device, Handle module)
      : device(device), module(module) {}
  LoadedModule(const LoadedModule &) = delete;
  LoadedModule &operator=(const LoadedModule &) = delete;

  ~LoadedModule() override {
    // After a fault every call fails, and that has been reported already.
    (void)device.callOnDevice(device.api.unloadModule, module);
  }

  /// A driver that loads lazily may allocate here, so it precedes any launch.
  Status resolve(const Launch &launch) {
    Handle &function = functions[launch.kernel];
    Status status = device.callOnDevice(device.api.getFunction, &function,
                                        module, launch.kernel.c_str());
    if (status.ok() && launch.workgroupBytes != 0)
      status = device.allowWorkgroupMemory(function);
    return status;
  }

  DeviceLimits getLimits() const override { return device.limits; }

  Status launch(const std::string &kernel, const KernelCall &call,
                Stream stream) override {
    auto found = functions.find(kernel);
    if (found == functions.end())
      return Error{concat("no function of the program launches ", kernel)};
    alignas(uint64_t) ArgumentBuffer buffer = {};
    Result<size_t> size = packArguments(call.arguments, buffer);
    if (!size.ok())
      return makeLaunchError(kernel, call, size.error());
    void *extra[] = {reinterpret_cast<void *>(kExtraBufferPointer),
                     buffer.data(), reinterpret_cast<void *>(kExtraBufferSize),
                     &*size, reinterpret_cast<void *>(device.api.extraEnd)};
    return device.launch(kernel, call,
                         {found->second,
                          stream,
                          {call.clusterSize, 1, 1},
                          /*parameters=*/nullptr,
                          extra});
  }

private:
  DriverDevice &device;
  Handle module;
  std::map<std::string, Handle> functions;
};

Status DriverDevice::initialize(int ordinal) {
  int count = 0;
  Status status = call(api.initialize, 0);
  if (status.ok())
    status = call(api.getDeviceCount, &count);
  if (!status.ok())
    return Error{"no usable GPU: " + status.error().message};
  if (ordinal < 0 || ordinal >= count)
    return Error{
        concat("there is no GPU ", ordinal, ": the driver reports ", count)};
  return {};
}

Status DriverDevice::queryLimits(int device, LimitAttributes attributes) {
  int isCooperative = 0;
  int processors = 0;
  int workgroupBytes = 0;
  for (auto [value, attribute] :
       {std::pair(&isCooperative, attributes.cooperativeLaunch),
        std::pair(&processors, attributes.processors),
        std::pair(&workgroupBytes, attributes.workgroupBytes)})
    if (Status status = call(api.getAttribute, value, attribute, device);
        !status.ok())
      return status;
  limits.processors = isCooperative ? processors : 0;
  limits.workgroupBytes = workgroupBytes;
  return {};
}

/// The drivers answer each of these with no more than "invalid value".
Status DriverDevice::checkLimits(const KernelCall &kernelCall,
                                 const Dispatch &dispatch) const {
  for (size_t axis = 0; axis < kernelCall.grid.size(); ++axis) {
    if (kernelCall.grid[axis] > api.maxGrid[axis])
      return Error{concat(chip, " allows at most ", api.maxGrid[axis],
                          " blocks along ", "xyz"[axis])};
    uint32_t cluster = dispatch.cluster[axis];
    if (cluster == 0 || kernelCall.grid[axis] % cluster != 0)
      return Error{concat("the grid is not made of whole clusters of ", cluster,
                          " blocks")};
  }
  if (kernelCall.workgroupBytes > limits.workgroupBytes)
    return Error{concat("it needs ", kernelCall.workgroupBytes,
                        " bytes of workgroup memory, but the device gives a "
                        "block at most ",
                        limits.workgroupBytes)};
  if (kernelCall.isCooperative && limits.processors == 0)
    return Error{"the device has no cooperative launches"};
  return {};
}

Status DriverDevice::launch(std::string_view kernel,
                            const KernelCall &kernelCall,
                            const Dispatch &dispatch) {
  Status status = checkLaunch(kernelCall, dispatch);
  if (status.ok())
    status = checkLimits(kernelCall, dispatch);
  if (status.ok())
    status = enqueue(kernelCall, dispatch);
  return status.ok() ? status
                     : makeLaunchError(kernel, kernelCall, status.error());
}

Status DriverDevice::enqueue(const KernelCall &kernelCall,
                             const Dispatch &dispatch) {
  auto launchBy = [&](const auto &entry, auto... arguments) {
    const auto &grid = kernelCall.grid;
    const auto &block = kernelCall.block;
    return callOnDevice(entry, dispatch.function, grid[0], grid[1], grid[2],
                        block[0], block[1], block[2], kernelCall.workgroupBytes,
                        dispatch.stream, arguments...);
  };
  if (!kernelCall.isCooperative)
    return launchBy(api.launch, dispatch.parameters, dispatch.extra);

  // This call takes no packed buffer, only a pointer to each argument.
  std::array<void *, kMaxArgumentBytes / sizeof(uint64_t)> parameters = {};
  const std::vector<KernelValue> &arguments = kernelCall.arguments;
  if (arguments.size() > parameters.size())
    return Error{concat("a cooperative launch takes at most ",
                        parameters.size(), " arguments, but got ",
                        arguments.size())};
  for (size_t i = 0; i < arguments.size(); ++i)
    parameters[i] = const_cast<uint64_t *>(&arguments[i].bits);
  return launchBy(api.launchCooperative, parameters.data());
}

Result<std::unique_ptr<Module>> DriverDevice::load(const Program &program) {
  auto fail = [&](const std::string &reason) {
    return Error{concat("cannot load the code for ", program.chip, " on ", chip,
                        ": ", reason)};
  };
  if (program.code.empty())
    return fail("it is empty");
  Result<Handle> handle = loadModule(program, /*optLevel=*/std::nullopt);
  if (!handle.ok())
    return fail(handle.error().message);

  auto module = std::make_unique<LoadedModule>(*this, *handle);
  for (const Plan &plan : program.functions)
    for (const Launch &launch : plan.launches)
      if (Status status = module->resolve(launch); !status.ok())
        return fail(concat(launch.kernel, ": ", status.error().message));
  return std::unique_ptr<Module>(std::move(module));
}

Result<DeviceAddress> DriverDevice::allocate(uint64_t bytes) {
  DeviceAddress address = 0;
  // CUDA refuses an empty allocation.
  Status status = callOnDevice(api.allocate, &address, bytes ? bytes : 1);
  if (!status.ok())
    return Error{concat("cannot allocate ", bytes, " bytes on ", chip, ": ",
                        status.error().message)};
  return address;
}

Status DriverDevice::release(DeviceAddress address) {
  return callOnDevice(api.release, address);
}

Status DriverDevice::copyToDevice(DeviceAddress to, const void *from,
                                  uint64_t bytes) {
  if (bytes == 0)
    return {};
  Status status = callOnDevice(api.copyToDevice, to, from, bytes);
  // The copy may return once it is staged, and a non-blocking stream would not
  // wait for the rest of it.
  return status.ok() ? synchronize(nullptr) : status;
}

Status DriverDevice::copyToHost(void *to, DeviceAddress from, uint64_t bytes) {
  return bytes == 0 ? Status() : callOnDevice(api.copyToHost, to, from, bytes);
}

Status DriverDevice::synchronize(Stream stream) {
  return callOnDevice(api.synchronize, stream);
}
