//===- Session.cpp - The state behind the mgpu functions ------------------===//

#include "Session.h"

#include "Format.h"

#include <cstring>
#include <elf.h>

using namespace normc::runtime;

// The vendors agree on these flags.
static constexpr unsigned kStreamNonBlocking = 1;
static constexpr unsigned kEventWithoutTiming = 2;
static constexpr unsigned kManagedForAllStreams = 1;

Session &Session::get() {
  // Never destroyed: modules are unloaded by destructors that may run later.
  static auto *session = new Session;
  return *session;
}

Result<DriverDevice *> Session::getDevice(int ordinal) {
  std::lock_guard lock(mutex);
  std::unique_ptr<Device> &device = devices[ordinal];
  std::string reasons;
  for (auto open : {openCudaDevice, openHipDevice}) {
    if (device || (openDevice && openDevice != open))
      continue;
    Result<std::unique_ptr<Device>> opened = open(ordinal);
    if (opened.ok()) {
      device = std::move(*opened);
      openDevice = open;
    } else {
      reasons += concat(reasons.empty() ? "" : "; ", opened.error().message);
    }
  }
  if (!device)
    return Error{reasons};
  return static_cast<DriverDevice *>(device.get());
}

//===----------------------------------------------------------------------===//
// Modules
//===----------------------------------------------------------------------===//

static bool isForAMD(const std::string &code) {
  Elf64_Ehdr header = {};
  std::memcpy(&header, code.data(), std::min(sizeof(header), code.size()));
  return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         header.e_machine == EM_AMDGPU;
}

LazyModule *Session::addModule(std::string code, std::optional<int> optLevel) {
  Program program;
  program.format = isForAMD(code) ? CodeFormat::HSACO
                   : optLevel     ? CodeFormat::PTX
                                  : CodeFormat::Cubin;
  program.code = std::move(code);
  std::lock_guard lock(mutex);
  if (!openDevice)
    openDevice =
        program.format == CodeFormat::HSACO ? openHipDevice : openCudaDevice;
  return new LazyModule{std::move(program), optLevel};
}

Status Session::removeModule(LazyModule *module) {
  std::unique_ptr<LazyModule> owner(module);
  Status result;
  for (auto &[device, copy] : module->copies)
    if (Status status =
            device->callOnDevice(device->getApi().unloadModule, copy.module);
        !status.ok())
      result = status;
  return result;
}

Result<LoadedKernel *>
Session::getKernel(DriverDevice &device, LazyModule &module, const char *name) {
  auto fail = [&](const Error &cause) {
    return Error{concat("cannot load ", name, " on ", device.getChip(), ": ",
                        cause.message)};
  };
  std::lock_guard lock(mutex);
  if (!module.copies.count(&device)) {
    Result<Handle> loaded = device.loadModule(module.program, module.optLevel);
    if (!loaded.ok())
      return fail(loaded.error());
    module.copies[&device].module = *loaded;
  }
  LazyModule::Copy &copy = module.copies[&device];
  if (auto found = copy.kernels.find(name); found != copy.kernels.end())
    return &found->second;

  Handle function = nullptr;
  Status status = device.callOnDevice(device.getApi().getFunction, &function,
                                      copy.module, name);
  if (status.ok())
    status = device.allowWorkgroupMemory(function);
  if (!status.ok())
    return fail(status.error());
  return &(copy.kernels[name] = {&device, function, name});
}

//===----------------------------------------------------------------------===//
// Streams and events
//===----------------------------------------------------------------------===//

Result<Stream> Session::createStream(DriverDevice &device) {
  Stream stream = nullptr;
  if (Status status = device.callOnDevice(device.getApi().createStream, &stream,
                                          kStreamNonBlocking);
      !status.ok())
    return status.error();
  std::lock_guard lock(mutex);
  streams[stream] = TokenKind::Stream;
  return stream;
}

Status Session::destroyStream(DriverDevice &device, Stream stream) {
  {
    std::lock_guard lock(mutex);
    streams.erase(stream);
  }
  return device.callOnDevice(device.getApi().destroyStream, stream);
}

Result<Handle> normc::runtime::createEvent(DriverDevice &device) {
  Handle event = nullptr;
  if (Status status = device.callOnDevice(device.getApi().createEvent, &event,
                                          kEventWithoutTiming);
      !status.ok())
    return status.error();
  return event;
}

Session::TokenKind Session::getKind(Handle token) {
  std::lock_guard lock(mutex);
  auto found = streams.find(token);
  return found == streams.end() ? TokenKind::Event : found->second;
}

Status Session::waitForToken(DriverDevice &device, Stream stream,
                             Handle token) {
  const DriverApi &api = device.getApi();
  if (getKind(token) == TokenKind::Event)
    return device.callOnDevice(api.waitForEvent, stream, token, 0);
  Result<Handle> event = createEvent(device);
  if (!event.ok())
    return event.error();
  Status status = device.callOnDevice(api.recordEvent, *event, token);
  if (status.ok())
    status = device.callOnDevice(api.waitForEvent, stream, *event, 0);
  Status destroyed = device.callOnDevice(api.destroyEvent, *event);
  return status.ok() ? destroyed : status;
}

Status Session::synchronizeToken(DriverDevice &device, Handle token) {
  if (getKind(token) == TokenKind::Event)
    return device.callOnDevice(device.getApi().synchronizeEvent, token);
  Status status = device.synchronize(token);
  std::lock_guard lock(mutex);
  streams[token] = TokenKind::FinishedStream;
  return status;
}

Status Session::destroyToken(DriverDevice &device, Handle token) {
  TokenKind kind = getKind(token);
  if (kind == TokenKind::Event)
    return device.callOnDevice(device.getApi().destroyEvent, token);
  // A stream that only another stream has waited for may get more work.
  return kind == TokenKind::FinishedStream ? destroyStream(device, token)
                                           : Status();
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

Result<DeviceAddress> Session::allocateShared(DriverDevice &device,
                                              uint64_t bytes) {
  const DriverApi &api = device.getApi();
  bool isManaged = device.hasManagedMemory();
  DeviceAddress address = 0;
  Status status = device.callOnDevice(
      isManaged ? api.allocateManaged : api.allocatePinned, &address,
      bytes ? bytes : 1, isManaged ? kManagedForAllStreams : kMapOnAllDevices);
  if (!status.ok())
    return Error{concat("cannot allocate ", bytes, " bytes to share with ",
                        device.getChip(), ": ", status.error().message)};
  std::lock_guard lock(mutex);
  if (!isManaged)
    pinned.insert(address);
  return address;
}

Status Session::release(DriverDevice &device, DeviceAddress address) {
  std::unique_lock lock(mutex);
  bool isPinned = pinned.erase(address);
  lock.unlock();
  return isPinned ? device.callOnDevice(device.getApi().releasePinned, address)
                  : device.release(address);
}
