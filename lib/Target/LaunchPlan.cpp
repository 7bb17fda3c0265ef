//===- LaunchPlan.cpp - From a host function to a plan --------------------===//
//
// The plan is read off the host function, and not built beside it, so the
// runtime and a compiler that lowers that function do the same thing.
//
//===----------------------------------------------------------------------===//

#include "norm/Target/LaunchPlan.h"

#include "PlanExpressions.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "norm/Dialect/Norm/IR/Norm.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::norm;
using namespace normc::runtime;
using Kind = Expression::Kind;

static std::string describe(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  if (!place)
    return "";
  return (place.getFilename().getValue() + ":" + Twine(place.getLine()) + ":" +
          Twine(place.getColumn()))
      .str();
}

static std::optional<ElementType> translateType(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type)) {
    bool isUnsigned = integer.isUnsigned();
    switch (integer.getWidth()) {
    case 1:
      return integer.isSignless() ? std::optional(ElementType::I1)
                                  : std::nullopt;
    case 8:
      return isUnsigned ? ElementType::UI8 : ElementType::I8;
    case 16:
      return isUnsigned ? ElementType::UI16 : ElementType::I16;
    case 32:
      return isUnsigned ? ElementType::UI32 : ElementType::I32;
    case 64:
      return isUnsigned ? std::nullopt : std::optional(ElementType::I64);
    default:
      return std::nullopt;
    }
  }
  return TypeSwitch<Type, std::optional<ElementType>>(type)
      .Case([](Float16Type) { return ElementType::F16; })
      .Case([](BFloat16Type) { return ElementType::BF16; })
      .Case([](Float32Type) { return ElementType::F32; })
      .Case([](Float64Type) { return ElementType::F64; })
      .Case([](Float8E4M3FNType) { return ElementType::F8E4M3FN; })
      .Case([](Float8E5M2Type) { return ElementType::F8E5M2; })
      .Case([](Float8E4M3FNUZType) { return ElementType::F8E4M3FNUZ; })
      .Case([](Float8E5M2FNUZType) { return ElementType::F8E5M2FNUZ; })
      .Default(std::nullopt);
}

static LogicalResult translateLayout(MemRefType type, Location loc,
                                     Parameter &parameter) {
  if (type.getLayout().isIdentity())
    return success();
  SmallVector<int64_t> numbers;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(numbers, offset)))
    return emitError(loc) << "expected a strided layout, but got "
                          << type.getLayout();
  numbers.push_back(offset);
  for (int64_t &number : numbers) {
    if (ShapedType::isDynamic(number))
      number = kDynamicSize;
    else if (number < 0)
      return emitError(loc) << "expected no negative stride or offset, but got "
                            << type.getLayout();
  }
  parameter.offset = numbers.pop_back_val();
  parameter.strides.assign(numbers.begin(), numbers.end());
  return success();
}

/// Sets `field` from an operand of a launch, if the launch has that operand.
static LogicalResult translateConstant(Value operand, uint32_t &field) {
  if (!operand)
    return success();
  std::optional<int64_t> constant = getConstantIntValue(operand);
  if (!constant)
    return emitError(operand.getLoc(), "expected a launch's cluster size and "
                                       "workgroup memory to be constants");
  field = *constant;
  return success();
}

namespace {
class Translator {
public:
  Translator(func::FuncOp function, SymbolTable &symbols)
      : function(function), symbols(symbols), expressions(plan) {}

  FailureOr<Plan> run() {
    plan.name = function.getName();
    plan.location = describe(function.getLoc());
    if (failed(translateSignature()) ||
        failed(translateRegion(function.getBody())))
      return failure();
    return std::move(plan);
  }

private:
  /// Translates the results of the function that attribute `name` refers to.
  LogicalResult translateCompanion(StringRef name,
                                   SmallVectorImpl<ExpressionId> &results) {
    auto companion = symbols.lookup<func::FuncOp>(
        function->getAttrOfType<FlatSymbolRefAttr>(name).getAttr());
    for (BlockArgument argument : companion.getArguments())
      expressions.bind(argument, argument.getArgNumber());
    return expressions.translate(companion.front().back().getOperands(),
                                 results);
  }

  LogicalResult
  addParameter(BlockArgument argument, std::vector<Parameter> &parameters,
               function_ref<ExpressionId(int64_t axis)> getDynamicSize) {
    Type element = getElementTypeOrSelf(argument);
    auto type = dyn_cast<MemRefType>(argument.getType());
    std::optional<ElementType> translated = translateType(element);
    if (!translated || (!type && element != argument.getType()))
      return emitError(argument.getLoc())
             << "a compiled function cannot take or return values of type "
             << (type ? element : argument.getType());
    Parameter &parameter =
        parameters.emplace_back(Parameter{*translated, !type, {}});
    for (auto [axis, size] :
         llvm::enumerate(type ? type.getShape() : ArrayRef<int64_t>()))
      parameter.shape.push_back(
          ShapedType::isStatic(size)
              ? expressions.add(Kind::Constant, size)
              : getDynamicSize(static_cast<int64_t>(axis)));
    expressions.bind(argument, argument.getArgNumber());
    return type ? translateLayout(type, argument.getLoc(), parameter)
                : success();
  }

  bool isMarked(BlockArgument argument, StringRef marker) {
    return function.getArgAttr(argument.getArgNumber(), marker) != nullptr;
  }

  LogicalResult translateSignature() {
    auto isResult = [&](BlockArgument argument) {
      return isMarked(argument, NormDialect::kResultAttrName);
    };
    for (BlockArgument argument : function.getArguments().take_until(isResult))
      if (failed(addParameter(argument, plan.arguments, [&](int64_t axis) {
            return expressions.add(Kind::Dimension, argument.getArgNumber(),
                                   axis);
          })))
        return failure();

    SmallVector<ExpressionId> dynamicSizes, workspace;
    if (failed(translateCompanion(NormDialect::kResultSizesAttrName,
                                  dynamicSizes)) ||
        failed(
            translateCompanion(NormDialect::kWorkspaceSizeAttrName, workspace)))
      return failure();
    plan.workspaceBytes = workspace.front();
    const ExpressionId *next = dynamicSizes.begin();
    for (BlockArgument argument :
         llvm::make_filter_range(function.getArguments(), isResult))
      if (failed(addParameter(argument, plan.results,
                              [&](int64_t) { return *next++; })))
        return failure();
    return success();
  }

  FailureOr<KernelArgument> translateArgument(Value value) {
    // A kernel gets the base of a buffer, which no view of it moves.
    while (
        isa<MemRefType>(value.getType()) &&
        isa_and_nonnull<memref::CastOp, memref::CollapseShapeOp,
                        memref::ExpandShapeOp, memref::ExtractStridedMetadataOp,
                        memref::ReinterpretCastOp, memref::SubViewOp>(
            value.getDefiningOp()))
      value = value.getDefiningOp()->getOperand(0);

    if (auto argument = dyn_cast<BlockArgument>(value);
        argument && !value.getType().isIndex()) {
      uint32_t number = argument.getArgNumber();
      if (number < plan.arguments.size())
        return KernelArgument{KernelArgument::Kind::Argument, number};
      return KernelArgument{KernelArgument::Kind::Result,
                            number -
                                static_cast<uint32_t>(plan.arguments.size())};
    }
    auto view = value.getDefiningOp<memref::ViewOp>();
    if (!view && !value.getType().isIndex())
      return emitError(value.getLoc())
             << "cannot lower '" << value.getDefiningOp()->getName()
             << "': the host computes only sizes";
    FailureOr<ExpressionId> number =
        expressions.translate(view ? view.getByteShift() : value);
    if (failed(number))
      return failure();
    return KernelArgument{view ? KernelArgument::Kind::Workspace
                               : KernelArgument::Kind::Integer,
                          *number};
  }

  LogicalResult translateLaunch(gpu::LaunchFuncOp op) {
    Launch &launch = plan.launches.emplace_back();
    launch.kernel = op.getKernelName().str();
    SmallVector<ExpressionId> grid;
    if (failed(expressions.translate(
            {op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ()}, grid)))
      return failure();
    llvm::copy(grid, launch.grid.begin());
    launch.block = {
        static_cast<uint32_t>(*getConstantIntValue(op.getBlockSizeX())), 1, 1};
    launch.conditions = conditions;
    launch.isCooperative = op->hasAttr(NormDialect::kCooperativeAttrName);
    launch.isDependent = op->hasAttr(NormDialect::kDependentAttrName);
    if (failed(translateConstant(op.getClusterSizeX(), launch.clusterSize)) ||
        failed(translateConstant(op.getDynamicSharedMemorySize(),
                                 launch.workgroupBytes)))
      return failure();
    for (Value operand : op.getKernelOperands()) {
      FailureOr<KernelArgument> argument = translateArgument(operand);
      if (failed(argument))
        return failure();
      launch.arguments.push_back(*argument);
    }
    return success();
  }

  LogicalResult translateCheck(cf::AssertOp op) {
    FailureOr<ExpressionId> holds = expressions.translate(op.getArg());
    if (failed(holds))
      return failure();
    // In a branch, it also holds if the branch is not taken.
    for (ExpressionId taken : conditions)
      holds = expressions.negate(
          expressions.add(Kind::And, taken, expressions.negate(*holds)));
    plan.requirements.push_back(
        {*holds, op.getMsg().str(), describe(op.getLoc())});
    return success();
  }

  LogicalResult translateBranch(scf::IfOp op) {
    FailureOr<ExpressionId> condition =
        expressions.translate(op.getCondition());
    if (failed(condition))
      return failure();
    conditions.push_back(*condition);
    if (failed(translateRegion(op.getThenRegion())))
      return failure();
    conditions.back() = expressions.negate(*condition);
    LogicalResult result = translateRegion(op.getElseRegion());
    conditions.pop_back();
    return result;
  }

  LogicalResult translateRegion(Region &region) {
    for (Operation &op : region.getOps())
      if (failed(translateStatement(op)))
        return failure();
    return success();
  }

  LogicalResult translateStatement(Operation &op) {
    if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op))
      return translateLaunch(launch);
    if (auto check = dyn_cast<cf::AssertOp>(op))
      return translateCheck(check);
    if (isMemoryEffectFree(&op))
      return success();
    if (auto branch = dyn_cast<scf::IfOp>(op))
      return translateBranch(branch);
    return emitError(op.getLoc()) << "cannot lower '" << op.getName()
                                  << "': the host only launches kernels";
  }

  func::FuncOp function;
  SymbolTable &symbols;
  Plan plan;
  PlanExpressions expressions;
  /// What must hold for the present statement to run, outermost first.
  std::vector<ExpressionId> conditions;
};
} // namespace

FailureOr<Plan> mlir::norm::translateToPlan(func::FuncOp function,
                                            SymbolTable &symbols) {
  return Translator(function, symbols).run();
}
