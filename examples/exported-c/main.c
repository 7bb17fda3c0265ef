//===- main.c - Run a layer norm that was compiled ahead of time ----------===//

#include "kernels.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { kRows = 3, kColumns = 64 };

static void require(bool holds, const char *problem) {
  if (holds)
    return;
  fprintf(stderr, "error: %s\n", problem);
  exit(EXIT_FAILURE);
}

// Your program has its own memory and streams, from cuda.h or a framework. This
// one looks the driver's functions up, so that it builds with no toolkit.
static void *findInDriver(const char *name) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  void *function = driver ? dlsym(driver, name) : NULL;
  require(function, name);
  return function;
}

#define CUDA(name, types, ...)                                                 \
  require(((int(*) types)findInDriver(name))(__VA_ARGS__) == 0, name " faile"  \
                                                                     "d")

/// Copies `contents` there, if there are any.
static void *allocate(size_t bytes, const void *contents) {
  void *memory = NULL;
  if (bytes != 0)
    CUDA("cuMemAlloc_v2", (void **, size_t), &memory, bytes);
  if (contents)
    CUDA("cuMemcpyHtoD_v2", (void *, const void *, size_t), memory, contents,
         bytes);
  return memory;
}

static void checkRow(const float *x, const float *gain, const float *y) {
  double mean = 0, variance = 0;
  for (int i = 0; i < kColumns; ++i)
    mean += x[i] / kColumns;
  for (int i = 0; i < kColumns; ++i)
    variance += (x[i] - mean) * (x[i] - mean) / kColumns;
  for (int i = 0; i < kColumns; ++i)
    require(fabs(y[i] - (x[i] - mean) / sqrt(variance + 1e-5) * gain[i]) < 1e-5,
            "a value is wrong");
}

int main(void) {
  float x[kRows][kColumns], gain[kColumns], y[kRows][kColumns];
  for (int i = 0; i < kColumns; ++i) {
    gain[i] = 1.0f / 3;
    for (int row = 0; row < kRows; ++row)
      x[row][i] = (float)(i % (4 + row));
  }

  normc_error error;
  kernels_module *module = kernels_load(/*ordinal=*/0, &error);
  require(module, error.message);

  // The module works in the GPU's primary context.
  void *context, *stream;
  CUDA("cuDevicePrimaryCtxRetain", (void **, int), &context, 0);
  CUDA("cuCtxSetCurrent", (void *), context);
  CUDA("cuStreamCreate", (void **, unsigned), &stream, 0);

  int64_t sizes[] = {kRows, kColumns};
  normc_tensor input = {allocate(sizeof(x), x), 2, sizes, NULL, 0};
  normc_tensor scale = {allocate(sizeof(gain), gain), 1, &sizes[1], NULL, 0};

  kernels_shape shape;
  uint64_t workspaceBytes;
  require(
      !kernels_layernorm_result_sizes(module, &input, &scale, &shape, &error) &&
          !kernels_layernorm_workspace_size(module, &input, &scale,
                                            &workspaceBytes, &error),
      error.message);
  normc_tensor result = {allocate(shape.bytes, NULL), shape.rank, shape.sizes,
                         shape.strides, shape.offset};
  void *workspace = allocate(workspaceBytes, NULL);

  require(!kernels_layernorm_launch(module, &input, &scale, &result, workspace,
                                    workspaceBytes, stream, &error),
          error.message);
  CUDA("cuStreamSynchronize", (void *), stream);
  CUDA("cuMemcpyDtoH_v2", (void *, const void *, size_t), y, result.data,
       sizeof(y));

  printf("row 0: %.3f %.3f %.3f %.3f\n", y[0][0], y[0][1], y[0][2], y[0][3]);
  for (int row = 0; row < kRows; ++row)
    checkRow(x[row], gain, y[row]);
  printf("all %d values match\n", kRows * kColumns);

  // A call that does not fit the function queues nothing, and says why.
  sizes[1] = 32;
  if (kernels_layernorm_launch(module, &input, &scale, &result, workspace,
                               workspaceBytes, stream, &error))
    printf("refused: %s\n", error.message);

  kernels_unload(module);
  return EXIT_SUCCESS;
}
