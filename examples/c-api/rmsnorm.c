// Compiles an RMS norm through the C API, and runs it.
// Usage: rmsnorm [sim|cuda|hip]

#include <norm-c/Norm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char source[] =
    "func.func @rmsnorm(%x: tensor<?x4xf32>, %w: tensor<4xf32>)\n"
    "    -> tensor<?x4xf32> {\n"
    "  %y = norm.rmsnorm %x scale(%w) axes = [1] epsilon = 1.0e-6\n"
    "      : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>\n"
    "  return %y : tensor<?x4xf32>\n"
    "}\n";

static void check(NormError *error) {
  if (!error)
    return;
  fprintf(stderr, "error: %s\n", normErrorGetMessage(error));
  normErrorDestroy(error);
  exit(EXIT_FAILURE);
}

static void printDiagnostic(const NormDiagnostic *diagnostic, void *file) {
  fprintf(file, "%s:%u:%u: %s\n", diagnostic->file, diagnostic->line,
          diagnostic->column, diagnostic->message);
}

static NormModule *compileFor(NormDevice *device) {
  const char *target;
  check(normDeviceFindTarget(device, &target));
  NormOptions *options = normOptionsCreate();
  check(normOptionsSet(options, "target", target));
  check(normOptionsSet(options, "explain", "true"));
  normOptionsSetDiagnosticHandler(options, printDiagnostic, stdout);

  NormBundle *bundle;
  check(normCompile(source, strlen(source), "rmsnorm.mlir", options, &bundle));
  NormModule *module;
  check(normModuleLoad(device, bundle, &module));
  normBundleDestroy(bundle);
  normOptionsDestroy(options);
  return module;
}

static NormAddress upload(NormDevice *device, const void *data, size_t bytes) {
  NormAddress address;
  check(normDeviceAllocate(device, bytes, &address));
  check(normDeviceCopyTo(device, address, data, bytes));
  return address;
}

int main(int argc, char **argv) {
  const float x[2][4] = {{1, -1, 1, -1}, {0, 0, 6, 8}};
  const float w[4] = {1, 2, 3, 4};
  float y[2][4];

  // Once.
  NormDevice *device;
  check(normDeviceOpen(argc > 1 ? argv[1] : "sim", 0, &device));
  NormModule *module = compileFor(device);
  const NormFunction *function;
  check(normProgramFindFunction(normModuleGetProgram(module), "rmsnorm",
                                &function));

  // Once for each set of shapes.
  const int64_t shape[] = {2, 4};
  const NormType types[] = {
      {.element = NORM_F32, .rank = 2, .shape = shape},
      {.element = NORM_F32, .rank = 1, .shape = shape + 1}};
  NormInvocation *invocation;
  check(normInvocationCreate(function, types, 2, NULL, 0, &invocation));
  uint64_t resultSize;
  check(normTypeGetStorageSize(normInvocationGetResultType(invocation, 0),
                               &resultSize));
  uint64_t workspaceSize = normInvocationGetWorkspaceSize(invocation);
  NormAddress result, workspace;
  check(normDeviceAllocate(device, resultSize, &result));
  check(normDeviceAllocate(device, workspaceSize, &workspace));

  // For each run.
  const uint64_t arguments[] = {upload(device, x, sizeof x),
                                upload(device, w, sizeof w)};
  NormStream stream = NULL;
  check(normInvocationLaunch(invocation, module, arguments, 2, &result, 1,
                             workspace, workspaceSize, stream));
  check(normDeviceSynchronize(device, stream));
  check(normDeviceCopyFrom(device, y, result, sizeof y));
  for (int row = 0; row < 2; ++row)
    printf("%.3f %.3f %.3f %.3f\n", y[row][0], y[row][1], y[row][2], y[row][3]);

  check(normDeviceRelease(device, arguments[0]));
  check(normDeviceRelease(device, arguments[1]));
  check(normDeviceRelease(device, result));
  check(normDeviceRelease(device, workspace));
  normInvocationDestroy(invocation);
  normModuleDestroy(module);
  normDeviceDestroy(device);
  return EXIT_SUCCESS;
}
