//===- Spy.c - A CUDA driver that logs launch attributes ------------------===//
//
// It is linked against the real driver, where every other symbol is found.
//
//===----------------------------------------------------------------------===//

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  unsigned id;
  char padding[4];
  unsigned value[16];
} Attribute;

typedef struct {
  unsigned gridBlockAndSharedBytes[7];
  void *stream;
  const Attribute *attributes;
  unsigned numAttributes;
} Config;

static void *find(const char *name) {
  return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
}

/// Adds a line to the driver's own log of launches.
static void note(const char *key, unsigned value) {
  FILE *file = fopen(getenv("PTX_DRIVER_STATS"), "a");
  fprintf(file, "{\"%s\":%u}\n", key, value);
  fclose(file);
}

int cuLaunchKernelEx(const Config *config, void *function, void **parameters,
                     void **extra) {
  for (unsigned i = 0; i < config->numAttributes; ++i) {
    note("attribute", config->attributes[i].id);
    note("value", config->attributes[i].value[0]);
  }
  return ((__typeof__(cuLaunchKernelEx) *)find(__func__))(config, function,
                                                          parameters, extra);
}

int cuLaunchCooperativeKernel(void *function, unsigned gx, unsigned gy,
                              unsigned gz, unsigned bx, unsigned by,
                              unsigned bz, unsigned shared, void *stream,
                              void **parameters) {
  note("cooperative", 1);
  return ((__typeof__(cuLaunchCooperativeKernel) *)find(__func__))(
      function, gx, gy, gz, bx, by, bz, shared, stream, parameters);
}
