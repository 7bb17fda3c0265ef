//===- GPURuntime.h - Errors of libnorm_gpu_runtime ---------------*- C -*-===//
//
// The library defines the `mgpu*` functions that upstream's `gpu-to-llvm`
// calls. They have no way to return an error.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_RUNTIME_GPURUNTIME_H
#define NORM_RUNTIME_GPURUNTIME_H

#ifdef __cplusplus
extern "C" {
#endif

/// Has each failed call run `handler` on the calling thread, and then return,
/// with null if it returns anything. Without a handler, a failure is printed
/// and ends the process with status 1.
void normSetGpuErrorHandler(void (*handler)(const char *message, void *data),
                            void *data);

#ifdef __cplusplus
}
#endif

#endif // NORM_RUNTIME_GPURUNTIME_H
