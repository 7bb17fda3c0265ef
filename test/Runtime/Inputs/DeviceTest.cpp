//===- DeviceTest.cpp - Drive a vendor's library through the runtime ------===//
//
// Usage: norm-device-test cuda|hip ORDINAL CODE
//
// CODE is PTX or HSACO with a kernel `echo(i8, ptr, f16, f32, i64, i16)`, whose
// parameters need every amount of padding.
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include <dlfcn.h>
#include <fstream>
#include <sstream>

using namespace normc::runtime;

/// Calls the library that the runtime has loaded, as a host program would.
template <typename... Arguments>
static void callDriver(const char *library, const char *name,
                       Arguments... arguments) {
  void *symbol = dlsym(dlopen(library, RTLD_NOW | RTLD_NOLOAD), name);
  if (int code = reinterpret_cast<int (*)(Arguments...)>(symbol)(arguments...))
    std::cout << name << " failed with " << code << std::endl;
}

static constexpr const char *kCuda = "libcuda.so.1";

/// A stream of the caller's own. For CUDA, no context is left current.
static Stream createStream(bool isCuda) {
  Stream stream = nullptr;
  if (!isCuda) {
    callDriver("libamdhip64.so.6", "hipStreamCreate", &stream);
    return stream;
  }
  void *context = nullptr;
  callDriver(kCuda, "cuDevicePrimaryCtxRetain", &context, /*device=*/0);
  callDriver(kCuda, "cuCtxSetCurrent", context);
  callDriver(kCuda, "cuStreamCreate", &stream, /*CU_STREAM_NON_BLOCKING=*/1);
  callDriver(kCuda, "cuCtxSetCurrent", nullptr);
  return stream;
}

/// Launches `plain` again with each attribute, and a new 64-bit parameter.
static void testAttributes(Device &device, Module &module,
                           const KernelCall &plain, Stream stream) {
  DeviceLimits limits = module.getLimits();
  std::cout << "limits: " << limits.processors << " processors, "
            << limits.workgroupBytes << " bytes" << std::endl;
  uint64_t count = 0;
  auto showWith = [&](const char *label, auto edit) {
    KernelCall call = plain;
    call.arguments[4].bits = ++count;
    edit(call);
    Status status = module.launch("echo", call, stream);
    show(label, status.ok() ? device.synchronize(stream) : status);
    uint64_t word = 0;
    if (status.ok() &&
        device.copyToHost(&word, call.arguments[1].bits + 24, 8).ok())
      std::cout << "echoed " << word << std::endl;
  };
  showWith("opt in", [&](KernelCall &call) {
    call.workgroupBytes = limits.workgroupBytes;
  });
  showWith("too much", [&](KernelCall &call) {
    call.workgroupBytes = limits.workgroupBytes + 1;
  });
  showWith("dependent", [](KernelCall &call) { call.isDependent = true; });
  showWith("cooperative", [](KernelCall &call) { call.isCooperative = true; });
  showWith("not resident", [](KernelCall &call) {
    call.isCooperative = call.isDependent = true;
    call.grid[0] = 100000;
  });
  showWith("cluster", [](KernelCall &call) { call.clusterSize = 3; });
  showWith("ragged", [](KernelCall &call) { call.clusterSize = 2; });
  showWith("wide cluster",
           [](KernelCall &call) { call.clusterSize = call.grid[0] = 32; });
  showWith("clusters not resident", [](KernelCall &call) {
    call.isCooperative = true;
    call.clusterSize = 2;
    call.grid[0] = 100000;
  });
}

static void testLaunch(Device &device, Module &module, Stream stream) {
  std::array<uint64_t, 6> words = {0, 0, 0, 0, 0, 0xabcdef};
  DeviceAddress buffer = take(device.allocate(sizeof(words)));
  show("upload", device.copyToDevice(buffer, words.data(), sizeof(words)));
  // The bytes above each size must not reach the kernel, or its padding.
  KernelCall call = {{3, 2, 1},
                     {64, 4, 1},
                     {{0xffff11, 1},
                      {buffer, 8},
                      {0xffff3c00, 2},
                      {0xff40490fdb, 4},
                      {0x0102030405060708, 8},
                      {0xffff2233, 2}}};
  show("launch", module.launch("echo", call, stream));
  show("wait", device.synchronize(stream));
  words = {};
  show("download", device.copyToHost(words.data(), buffer, sizeof(words)));
  std::cout << "words:";
  for (uint64_t word : words)
    std::cout << " " << std::hex << word << std::dec;
  std::cout << std::endl;

  show("unplanned", module.launch("other", call, stream));
  show("block", module.launch("echo", {{1, 1, 1}, {2048, 1, 1}, call.arguments},
                              stream));
  show("grid",
       module.launch("echo", {{1U << 31, 1, 1}, {2, 1, 1}, call.arguments},
                     stream));
  show("rows", module.launch("echo", {{1, 65537, 1}, {1, 1, 1}, call.arguments},
                             stream));
  testAttributes(device, module, call, stream);
  call.arguments.assign(513, {0, 8});
  show("arguments", module.launch("echo", call, stream));
  show("release", device.release(buffer));
}

static void testLoadErrors(Device &device, const Program &good) {
  Program program = good;
  program.code =
      "no code, but text that is long enough to fill an ELF file's header";
  show("garbage", device.load(program));
  program = good;
  program.format =
      good.format == CodeFormat::PTX ? CodeFormat::HSACO : CodeFormat::PTX;
  show("vendor", device.load(program));
  program = good;
  program.functions[0].launches[0].kernel = "absent";
  show("kernel", device.load(program));
}

int main(int argc, char **argv) {
  bool isCuda = argv[1] == std::string("cuda");
  auto device =
      take((isCuda ? openCudaDevice : openHipDevice)(std::stoi(argv[2])));
  std::cout << "chip: " << device->getChip() << std::endl;

  std::ostringstream code;
  code << std::ifstream(argv[3], std::ios::binary).rdbuf();
  Program program = {device->getChip(),
                     isCuda ? CodeFormat::PTX : CodeFormat::HSACO,
                     code.str(),
                     "",
                     {}};
  Launch &launch = program.functions.emplace_back().launches.emplace_back();
  launch.kernel = "echo";
  // A variant that is too large for the device must not keep the code from
  // loading.
  launch.workgroupBytes = 1 << 20;
  std::unique_ptr<Module> module = take(device->load(program));
  testLaunch(*device, *module, createStream(isCuda));
  module.reset();
  testLoadErrors(*device, program);
  show("memory", device->allocate(uint64_t{1} << 50));

  if (isCuda) {
    void *context = &context;
    callDriver(kCuda, "cuCtxGetCurrent", &context);
    std::cout << "current context: " << context << std::endl;
  }
}
