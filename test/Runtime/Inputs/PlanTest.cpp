//===- PlanTest.cpp - Translate a host function, and print its calls ------===//
//
// Usage: norm-plan-test FILE ROWS STRIDE PROCESSORS
//
// FILE has a lowered function @f, whose argument is a view of rows of 4 floats.
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "mlir/IR/Diagnostics.h"
#include "norm/Pipelines/Compiler.h"
#include "norm/Target/LaunchPlan.h"
#include "llvm/Support/SourceMgr.h"

using namespace normc::runtime;

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::norm::registerCompilerDialects(registry);
  mlir::MLIRContext context(registry);
  llvm::SourceMgr sources;
  mlir::SourceMgrDiagnosticHandler diagnostics(sources, &context);
  auto module = mlir::norm::parseInput(argv[1], sources, context);
  if (!module)
    return EXIT_FAILURE;
  mlir::SymbolTable symbols(*module);
  mlir::FailureOr<Plan> plan = mlir::norm::translateToPlan(
      symbols.lookup<mlir::func::FuncOp>("f"), symbols);
  if (failed(plan))
    return EXIT_FAILURE;

  ValueType view = {ElementType::F32, {std::stoll(argv[2]), 4}};
  view.strides = {std::stoll(argv[3]), 1};
  view.offset = 5;
  Invocation invocation = take(Invocation::create(*plan, {view}));
  LimitedModule device({static_cast<uint32_t>(std::stoi(argv[4])), 1024});
  show("launch", invocation.launch(device, {{1600}, {160000}}, nullptr));
}
