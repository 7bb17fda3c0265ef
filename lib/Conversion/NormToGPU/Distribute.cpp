//===- Distribute.cpp - From loops over blocks to kernels -----------------===//
//
// This file chains the launches of each host function. Outliner.cpp makes each
// kernel, and Emitter.cpp fills in what its threads do.
//
// Expects: generics on buffers, tiled and with their buffers hoisted.
// Ensures: the host functions only compute sizes, test them and launch.
//
//===----------------------------------------------------------------------===//

#include "Outliner.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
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
/// The launches of one function.
struct Chain {
  StringRef function;
  SymbolTable &kernels;
  const Chip &chip;
  size_t length = 0;
};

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

  /// Launches the work of `block` after `token`, and adds the last token to the
  /// operands of the block's terminator.
  LogicalResult distribute(Block &block, Value token, Chain &chain) {
    for (Operation *op : llvm::to_vector(llvm::make_pointer_range(
             llvm::make_filter_range(block, holdsGeneric)))) {
      auto branch = dyn_cast<scf::IfOp>(op);
      FailureOr<Value> next =
          branch ? distribute(branch, token, chain) : launch(op, token, chain);
      if (failed(next))
        return failure();
      token = *next;
    }
    block.back().insertOperands(block.back().getNumOperands(), token);
    return success();
  }

  FailureOr<Value> distribute(scf::IfOp branch, Value token, Chain &chain) {
    IRRewriter rewriter(branch);
    SmallVector<Type> types(branch.getResultTypes());
    types.push_back(token.getType());
    auto chained = scf::IfOp::create(
        rewriter, branch.getLoc(), types, branch.getCondition(),
        /*addThenBlock=*/false, /*addElseBlock=*/false);
    for (auto [to, from] :
         llvm::zip_equal(chained->getRegions(), branch->getRegions())) {
      to.takeBody(from);
      scf::IfOp::ensureTerminator(to, rewriter, branch.getLoc());
      if (failed(distribute(to.front(), token, chain)))
        return failure();
    }
    rewriter.replaceOp(branch, chained.getResults().drop_back());
    return chained.getResults().back();
  }

  FailureOr<Value> launch(Operation *root, Value token, Chain &chain) {
    OpBuilder builder(&getContext());
    auto kernel = gpu::GPUFuncOp::create(
        builder, root->getLoc(), getKernelName(chain.function, chain.length++),
        builder.getFunctionType({}, {}));
    kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                    builder.getUnitAttr());
    chain.kernels.insert(kernel);
    return outlineKernel(
        root, token, kernel, chain.kernels, chain.chip,
        {cacheHints, asyncCopies, dependentLaunch, maxGridSize});
  }

  LogicalResult distribute(func::FuncOp function, SymbolTable &kernels,
                           const Chip &chip) {
    if (!isa<func::ReturnOp>(function.front().back()) ||
        !function.getBody().hasOneBlock())
      return emitError(function.getLoc(),
                       "cannot lower a function that branches");
    auto tokenType = gpu::AsyncTokenType::get(&getContext());
    (void)function.insertArgument(function.getNumArguments(), tokenType, {},
                                  function.getLoc());
    (void)function.insertResult(function.getNumResults(), tokenType, {});
    Chain chain = {function.getName(), kernels, chip};
    return distribute(function.front(), function.getArguments().back(), chain);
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
