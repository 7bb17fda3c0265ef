//===- Launching.cpp - Devices, signatures and launches -------------------===//

#include "Driver.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <dlfcn.h>
#include <thread>

namespace {
/// `makeSource`, loaded and bound to padded rows that start at an offset.
struct Kernel {
  static constexpr int64_t kRows = 3, kPadding = 5, kOffset = 2;

  /// It keeps no handle of the bundle, which must live on all the same.
  Kernel(NormDevice *device, const char *target, int width)
      : device(device), shape{kRows, width}, strides{width + kPadding, 1} {
    must(normModuleLoad(device, mustCompile(makeSource(width), target).get(),
                        &module));
    must(normProgramFindFunction(normModuleGetProgram(module), nullptr,
                                 &function));
    NormLayout layout = {2, strides, kOffset};
    must(normInvocationCreate(function, types, 2, &layout, 1, &invocation));
    must(normTypeGetStorageSize(normInvocationGetResultType(invocation, 0),
                                &bytes));
  }

  ~Kernel() {
    normModuleDestroy(module);
    normInvocationDestroy(invocation);
  }

  NormError *launch(NormAddress x, float gain, NormAddress y,
                    NormStream stream = nullptr) const {
    uint64_t arguments[] = {x, 0};
    std::memcpy(&arguments[1], &gain, sizeof(gain));
    return normInvocationLaunch(invocation, module, arguments, 2, &y, 1, 0, 0,
                                stream);
  }

  /// Returns the largest error.
  double run(float gain) const;

  NormDevice *device;
  int64_t shape[2], strides[2];
  NormType types[2] = {{NORM_F32, 2, shape, strides, kOffset, false},
                       {NORM_F32, 0, nullptr, nullptr, 0, true}};
  NormModule *module;
  const NormFunction *function;
  NormInvocation *invocation;
  uint64_t bytes;
};
} // namespace

double Kernel::run(float gain) const {
  std::vector<float> x(bytes / sizeof(float)), y(x.size());
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = std::sin(gain + i);
  NormAddress input, output;
  must(normDeviceAllocate(device, bytes, &input));
  must(normDeviceAllocate(device, bytes, &output));
  must(normDeviceCopyTo(device, input, x.data(), bytes));
  must(launch(input, gain, output));
  must(normDeviceSynchronize(device, nullptr));
  must(normDeviceCopyFrom(device, y.data(), output, bytes));
  must(normDeviceRelease(device, input));
  must(normDeviceRelease(device, output));

  double largest = 0;
  for (int64_t row = 0; row < kRows; ++row) {
    int64_t begin = kOffset + row * strides[0], end = begin + shape[1];
    double squares = 0;
    for (int64_t i = begin; i < end; ++i)
      squares += x[i] * x[i];
    for (int64_t i = begin; i < end; ++i) {
      double error =
          std::abs(y[i] / gain - x[i] / std::sqrt(squares / shape[1] + 1e-5));
      largest = std::isnan(error) ? INFINITY : std::max(largest, error);
    }
  }
  return largest;
}

double compileAndRun(NormDevice *device, const char *target, int width) {
  return Kernel(device, target, width).run(3);
}

/// DEVICE TARGET...: each of eight threads compiles and runs its own kernel,
/// and runs one that they all share, on one device.
void testThreads(const Arguments &arguments) {
  NormDevice *device;
  must(normDeviceOpen(arguments[0].c_str(), 0, &device));
  const char *native;
  must(normDeviceFindTarget(device, &native));
  Kernel shared(device, native, 24);

  std::vector<double> errors(8);
  std::vector<std::thread> threads(errors.size());
  for (size_t i = 0; i < threads.size(); ++i)
    threads[i] = std::thread([&, i] {
      const char *target =
          arguments.size() == 1
              ? native
              : arguments[1 + i % (arguments.size() - 1)].c_str();
      for (int round = 0; round < 2; ++round)
        errors[i] = std::max(
            {errors[i], compileAndRun(device, target, 30 + 17 * i + round),
             shared.run(1 + i)});
    });
  int correct = 0;
  for (size_t i = 0; i < threads.size(); ++i) {
    threads[i].join();
    correct += errors[i] < 2e-6;
  }
  std::printf("%d threads are correct\n", correct);
  normDeviceDestroy(device);
}

static void printType(const char *label, const NormType *type) {
  std::printf("%s: %s %s", label, type->isScalar ? "scalar" : "tensor",
              normElementTypeGetName(type->element));
  for (size_t axis = 0; axis < type->rank; ++axis)
    std::printf(", %ld by %ld", type->shape[axis], type->strides[axis]);
  std::printf(", offset %ld\n", type->offset);
}

void testMisuse(const Arguments &) {
  NormDevice *device;
  show("kind", normDeviceOpen("tpu", 0, &device));
  show("driver", normDeviceOpen("hip", 0, &device));
  show("no output", normDeviceOpen("sim", 0, nullptr));
  must(normDeviceOpen("sim", 0, &device));
  Kernel kernel(device, "sm_90", 8);
  const NormFunction *function = kernel.function;
  std::printf("@%s: %zu to %zu\n", normFunctionGetName(function),
              normFunctionGetNumArguments(function),
              normFunctionGetNumResults(function));
  printType("argument 0", normFunctionGetArgumentType(function, 0));
  printType("argument 1", normFunctionGetArgumentType(function, 1));
  printType("result", normFunctionGetResultType(function, 0));
  printType("bound result", normInvocationGetResultType(kernel.invocation, 0));
  std::printf(
      "past the end: %p\n",
      static_cast<const void *>(normFunctionGetResultType(function, 1)));

  const NormFunction *absent;
  show("function", normProgramFindFunction(normModuleGetProgram(kernel.module),
                                           "other", &absent));
  auto bind = [&](const char *label, NormType first, size_t count = 2) {
    NormType types[] = {first, kernel.types[1]};
    NormInvocation *invocation;
    show(label,
         normInvocationCreate(function, types, count, nullptr, 0, &invocation));
  };
  int64_t wide[] = {3, 9};
  bind("count", kernel.types[0], 1);
  bind("shape", {NORM_F32, 2, wide, nullptr, 0, false});
  bind("element", {99, 2, wide, nullptr, 0, false});
  bind("no shape", {NORM_F32, 2, nullptr, nullptr, 0, false});

  NormAddress large, small;
  must(normDeviceAllocate(device, kernel.bytes, &large));
  must(normDeviceAllocate(device, 16, &small));
  show("in place", kernel.launch(large, 1, large));
  show("short", kernel.launch(large, 1, small));
  show("no module", normInvocationLaunch(kernel.invocation, nullptr, nullptr, 0,
                                         nullptr, 0, 0, 0, nullptr));
  show("other module", normInvocationLaunch(
                           kernel.invocation, Kernel(device, "sm_90", 8).module,
                           nullptr, 0, nullptr, 0, 0, 0, nullptr));
  show("release", normDeviceRelease(device, small + 1));
  std::printf("afterwards: %s\n", kernel.run(2) < 2e-6 ? "correct" : "wrong");
  normDeviceDestroy(device);
}

static thread_local bool isCounting = false;
static int libraryAllocations = 0;

#if !__has_feature(address_sanitizer)
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void *__libc_malloc(size_t bytes);

/// The library has its own `operator new`, so it is the direct caller of this.
extern "C" void *malloc(size_t bytes) noexcept {
  Dl_info caller;
  if (isCounting && dladdr(__builtin_return_address(0), &caller))
    libraryAllocations += std::strstr(caller.dli_fname, "libnormc") != nullptr;
  return __libc_malloc(bytes);
}
#endif

/// On the mock of HIP, which prints each call.
void testAllocations(const Arguments &) {
  NormDevice *device;
  must(normDeviceOpen("hip", 1, &device));
  isCounting = true;
  Kernel kernel(device, normDeviceGetChip(device), 8);
  std::printf("loading: %d allocations\n", libraryAllocations);
  NormAddress x, y;
  must(normDeviceAllocate(device, 4096, &x));
  must(normDeviceAllocate(device, 4096, &y));
  NormStream stream;
  void *hip = dlopen(std::getenv("NORMC_HIP_LIBRARY"), RTLD_NOW);
  reinterpret_cast<int (*)(NormStream *)>(dlsym(hip, "hipStreamCreate"))(
      &stream);

  libraryAllocations = 0;
  // The second address makes the launch work its offsets out again.
  must(kernel.launch(x, 1, y, stream));
  must(kernel.launch(x + sizeof(float), 1, y, stream));
  std::printf("launching: %d allocations\n", libraryAllocations);
  normDeviceDestroy(device);
}
