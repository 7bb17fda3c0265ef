// A compiler with a pipeline of its own, which has normc make its kernels. Its
// first pass rewrites the front end's `toy.rms_norm`, and its last one reports
// the launches.
// Usage: host-compiler FILE CHIP

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "norm/Dialect/Norm/IR/Norm.h"
#include "norm/Pipelines/Compiler.h"
#include "norm/Pipelines/Pipelines.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace {

struct LowerToy : PassWrapper<LowerToy, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerToy)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<norm::NormDialect>();
  }

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (op->getName().getStringRef() != "toy.rms_norm")
        return;
      auto type = op->getNumOperands() == 1 && op->getNumResults() == 1
                      ? dyn_cast<RankedTensorType>(op->getOperand(0).getType())
                      : nullptr;
      if (!type) {
        op->emitOpError("expected one tensor and one result");
        return signalPassFailure();
      }
      OpBuilder builder(op);
      op->replaceAllUsesWith(norm::RMSNormOp::create(
          builder, op->getLoc(), op->getResultTypes(), op->getOperand(0),
          /*scale=*/Value(), /*shift=*/Value(),
          ArrayRef<int64_t>(type.getRank() - 1),
          /*epsilon=*/APFloat(1e-6)));
      op->erase();
    });
  }
};

struct ReportLaunches : PassWrapper<ReportLaunches, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReportLaunches)

  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (op->getName().getStringRef() == "gpu.launch_func")
        llvm::outs() << "// launches " << op->getAttr("kernel") << "\n";
    });
  }
};

} // namespace

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: host-compiler FILE CHIP\n";
    return EXIT_FAILURE;
  }
  DialectRegistry registry;
  norm::registerCompilerDialects(registry);
  MLIRContext context(registry);
  context.allowUnregisteredDialects();
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  OwningOpRef<ModuleOp> module = norm::parseInput(argv[1], sources, context);

  PassManager pipeline(&context);
  pipeline.addPass(std::make_unique<LowerToy>());
  pipeline.addPass(createCanonicalizerPass());
  norm::GPUPipelineOptions options;
  options.target = argv[2];
  norm::buildGPUPipeline(pipeline, options);
  pipeline.addPass(std::make_unique<ReportLaunches>());
  if (!module || failed(pipeline.run(*module)))
    return EXIT_FAILURE;
  module->print(llvm::outs());
  return EXIT_SUCCESS;
}
