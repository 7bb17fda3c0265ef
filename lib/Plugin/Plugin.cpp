//===- Plugin.cpp - The dialect and the passes, for a stock mlir-opt ------===//

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "norm/Pipelines/Compiler.h"
#include "norm/Pipelines/Pipelines.h"

using namespace mlir;

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Norm", NORM_VERSION,
          [](DialectRegistry *registry) {
            norm::registerCompilerDialects(*registry);
          }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Norm", NORM_VERSION,
          norm::registerPassesAndPipelines};
}
