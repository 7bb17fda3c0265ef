//===- norm-lsp-server.cpp - A language server that knows the dialect -----===//

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "norm/Pipelines/Compiler.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::norm::registerCompilerDialects(registry);
  return mlir::failed(mlir::MlirLspServerMain(argc, argv, registry));
}
