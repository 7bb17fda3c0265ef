//===- NormDialect.cpp - The dialect and its generated ops ----------------===//

#include "Bytecode.h"
#include "DimNames.h"
#include "InputRules.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/InliningUtils.h"
#include "norm/Dialect/Norm/IR/Norm.h"

using namespace mlir;
using namespace mlir::norm;

#include "norm/Dialect/Norm/IR/NormDialect.cpp.inc"

namespace mlir::norm {
static void printDimNames(OpAsmPrinter &printer, Operation *, ArrayAttr names) {
  printDimNames(printer, names);
}
} // namespace mlir::norm

#define GET_OP_CLASSES
#include "norm/Dialect/Norm/IR/NormOps.cpp.inc"

namespace {
struct NormInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void NormDialect::initialize() {
  registerAttributes();
  addOperations<
#define GET_OP_LIST
#include "norm/Dialect/Norm/IR/NormOps.cpp.inc"
      >();
  addInterfaces<NormInlinerInterface>();
  registerBytecodeInterface();
}

LogicalResult NormDialect::verifyOperationAttribute(Operation *op,
                                                    NamedAttribute attribute) {
  StringRef name = attribute.getName();
  auto expect = [&](bool holds, StringRef what) -> LogicalResult {
    if (holds)
      return success();
    return op->emitError() << "expected '" << name << "' to be " << what
                           << ", but got " << attribute.getValue();
  };
  if (name == kTargetAttrName)
    return expect(isa<TargetAttr>(attribute.getValue()), "a #norm.target");
  if (name == kWorkspaceSizeAttrName || name == kResultSizesAttrName ||
      name == kCalleeAttrName)
    return expect(isa<FlatSymbolRefAttr>(attribute.getValue()), "a symbol");
  if (name == kCooperativeAttrName || name == kDependentAttrName ||
      name == kForeignAttrName)
    return expect(isa<UnitAttr>(attribute.getValue()), "a unit attribute");
  if (name == kVariantsAttrName) {
    auto variants = dyn_cast<ArrayAttr>(attribute.getValue());
    return expect(isa<GenericOp>(op) && variants &&
                      llvm::all_of(variants, llvm::IsaPred<ScheduleAttr>),
                  "an array of schedules, on a norm.generic");
  }
  return op->emitError() << "unknown attribute '" << name << "'";
}

const Chip *mlir::norm::getTargetChip(Operation *op) {
  for (Operation *holder = op; holder; holder = holder->getParentOp())
    if (auto target =
            holder->getAttrOfType<TargetAttr>(NormDialect::kTargetAttrName))
      return findChip(target.getName());
  emitError(op->getLoc()) << "the module has no '"
                          << NormDialect::kTargetAttrName
                          << "'; run --norm-attach-target first";
  return nullptr;
}
