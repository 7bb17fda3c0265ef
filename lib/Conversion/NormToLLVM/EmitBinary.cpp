//===- EmitBinary.cpp - From gpu.module to gpu.binary ---------------------===//
//
// Upstream's `gpu-module-to-binary` runs the linker of a ROCm install, and lets
// calls to missing functions through. This pass needs only LLVM.
//
// Expects: kernels in the LLVM, NVVM and ROCDL dialects.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/IR/Norm.h"
#include "norm/Target/DeviceCode.h"
#include "llvm/IR/Module.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMEMITBINARYPASS
#include "norm/Conversion/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

static LogicalResult emitBinary(gpu::GPUModuleOp module, const Chip &chip,
                                bool keepBitcode) {
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(module, llvmContext, module.getName());
  if (!translated)
    return failure();
  llvm::Expected<DeviceCode> compiled = compileDeviceCode(*translated, chip);
  if (!compiled)
    return emitError(module.getLoc(), llvm::toString(compiled.takeError()));

  OpBuilder builder(module);
  constexpr int kOptLevel = 2;
  std::string triple = translated->getTargetTriple().str();
  bool isAMD = chip.vendor == Vendor::AMD;
  Attribute target = isAMD ? Attribute(builder.getAttr<ROCDL::ROCDLTargetAttr>(
                                 kOptLevel, triple, chip.name, chip.features,
                                 std::to_string(kCodeObjectVersion)))
                           : builder.getAttr<NVVM::NVVMTargetAttr>(
                                 kOptLevel, triple, chip.name, chip.features);
  NamedAttrList properties;
  // Without this, upstream's host code has the driver compile PTX at level 0.
  constexpr int kDriverOptLevel = 4;
  if (!isAMD)
    properties.set("O", builder.getI32IntegerAttr(kDriverOptLevel));
  if (keepBitcode)
    properties.set(kBitcodeProperty, builder.getStringAttr(compiled->bitcode));
  Attribute object = builder.getAttr<gpu::ObjectAttr>(
      target,
      isAMD ? gpu::CompilationTarget::Binary : gpu::CompilationTarget::Assembly,
      builder.getStringAttr(compiled->code),
      properties.empty() ? nullptr
                         : properties.getDictionary(builder.getContext()),
      /*kernels=*/nullptr);
  gpu::BinaryOp::create(builder, module.getLoc(), module.getName(),
                        /*offloadingHandler=*/nullptr, ArrayRef(object));
  module.erase();
  return success();
}

namespace {
struct EmitBinary : norm::impl::NormEmitBinaryPassBase<EmitBinary> {
  using Base::Base;

  void runOnOperation() override {
    const Chip *chip = getTargetChip(getOperation());
    if (!chip)
      return signalPassFailure();
    for (gpu::GPUModuleOp module :
         llvm::make_early_inc_range(getOperation().getOps<gpu::GPUModuleOp>()))
      if (failed(emitBinary(module, *chip, keepBitcode)))
        return signalPassFailure();
    if (dropTarget)
      getOperation()->removeAttr(NormDialect::kTargetAttrName);
  }
};
} // namespace
