//===- Driver.h - What the tests of the C API share -------------*- C++ -*-===//

#ifndef NORM_TEST_CAPI_DRIVER_H
#define NORM_TEST_CAPI_DRIVER_H

#include "norm-c/Norm.h"

#include <memory>
#include <string>
#include <vector>

using Arguments = std::vector<std::string>;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

/// Ends the test on an error.
void must(NormError *error);

/// Prints the error, or "ok". Returns whether there was none.
bool show(const char *label, NormError *error);

std::string readFile(const std::string &path);

/// An RMS norm of rows of `width`, times a scalar, over strided f32 tensors.
std::string makeSource(int width);

Owned<NormBundle> mustCompile(const std::string &source, const char *target);

/// Compiles and launches `makeSource(width)`, and returns the largest error.
double compileAndRun(NormDevice *device, const char *target, int width);

void testCompile(const Arguments &arguments);
void testDamage(const Arguments &arguments);
void testMemory(const Arguments &arguments);
void testSignals(const Arguments &arguments);
void testAllocations(const Arguments &arguments);
void testMisuse(const Arguments &arguments);
void testThreads(const Arguments &arguments);

#endif // NORM_TEST_CAPI_DRIVER_H
