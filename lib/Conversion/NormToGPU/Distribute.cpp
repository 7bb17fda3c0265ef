//===- Distribute.cpp - From loops over blocks to kernels -----------------===//
//
// This file chains the launches of each host function. Outliner.cpp makes each
// kernel, and Emitter.cpp fills in what its threads do.
//
// Expects: generics on buffers, tiled and with their buffers hoisted.
// Ensures: the host functions only compute sizes, check them and launch.
//
//===----------------------------------------------------------------------===//

#include "Outliner.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMDISTRIBUTEPASS
#include "norm/Conversion/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

namespace {
struct Distribute : norm::impl::NormDistributePassBase<Distribute> {
  using Base::Base;

  /// Both vendors' assemblers take little more than C identifiers.
  static std::string getKernelName(StringRef function, size_t number) {
    std::string name = function.str();
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !llvm::isAlnum(c); },
        '_');
    return (Twine(name.empty() || llvm::isDigit(name.front()) ? "_" : "") +
            name + "_kernel" + Twine(number))
        .str();
  }

  static bool holdsGeneric(Operation &op) {
    return op.walk([](GenericOp) { return WalkResult::interrupt(); })
        .wasInterrupted();
  }

  LogicalResult distribute(func::FuncOp function, SymbolTable &kernels,
                           const Chip &chip) {
    auto returnOp = dyn_cast<func::ReturnOp>(function.front().back());
    if (!returnOp || !function.getBody().hasOneBlock())
      return emitError(function.getLoc(),
                       "cannot lower a function that branches");
    OpBuilder builder(&getContext());
    auto tokenType = builder.getType<gpu::AsyncTokenType>();
    (void)function.insertArgument(function.getNumArguments(), tokenType, {},
                                  function.getLoc());
    (void)function.insertResult(function.getNumResults(), tokenType, {});

    Value token = function.getArguments().back();
    SmallVector<Operation *> roots = llvm::to_vector(llvm::make_pointer_range(
        llvm::make_filter_range(function.front(), holdsGeneric)));
    for (auto [number, root] : llvm::enumerate(roots)) {
      auto kernel = gpu::GPUFuncOp::create(
          builder, root->getLoc(), getKernelName(function.getName(), number),
          builder.getFunctionType({}, {}));
      kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                      builder.getUnitAttr());
      kernels.insert(kernel);
      FailureOr<Value> next = outlineKernel(
          root, token, kernel, kernels, chip,
          {cacheHints, asyncCopies, dependentLaunch, maxGridSize});
      if (failed(next))
        return failure();
      token = *next;
    }
    returnOp.getOperandsMutable().append(token);
    return success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const Chip *chip = getTargetChip(module);
    if (!chip)
      return signalPassFailure();
    auto functions = llvm::filter_to_vector<4>(
        module.getOps<func::FuncOp>(), [](func::FuncOp function) {
          return holdsGeneric(*function.getOperation());
        });
    if (functions.empty())
      return;

    OpBuilder builder(&getContext());
    module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                    builder.getUnitAttr());
    auto kernelModule =
        gpu::GPUModuleOp::create(builder, module.getLoc(), "kernels");
    SymbolTable(module).insert(kernelModule);
    SymbolTable kernels(kernelModule);
    for (func::FuncOp function : functions)
      if (failed(distribute(function, kernels, *chip)))
        return signalPassFailure();
  }
};
} // namespace
