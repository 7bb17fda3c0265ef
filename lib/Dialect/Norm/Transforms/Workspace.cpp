//===- Workspace.cpp - Lay a function's temporaries out in one buffer -----===//
//
// The caller asks for the workspace's size with only the inputs' sizes and
// strides at hand. So a branch counts if it may be taken on some device, at
// some offsets and with some layout of the results.
//
//===----------------------------------------------------------------------===//

#include "HostFunction.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "norm/Dialect/Norm/IR/Norm.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

/// Each piece of the workspace starts on a cache line.
constexpr int64_t kPieceAlignment = 128;

static bool usesGrid(Operation *root) {
  auto isGrid = [](AxisAttr axis) { return axis.getGrid() > 1; };
  WalkResult walk = root->walk([&](GenericOp op) {
    return op.getScheduleAttr() &&
                   llvm::any_of(op.getScheduleAttr().getAxes(), isGrid)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return walk.wasInterrupted();
}

namespace {
class Planner {
public:
  Planner(func::FuncOp function, Value workspace)
      : function(function), workspace(workspace),
        builder(function.getLoc(), function.getContext()) {}

  FailureOr<Value> run() {
    Block &body = function.front();
    builder.setInsertionPointToStart(&body);
    if (!body.getOps<scf::IfOp>().empty()) {
      // All the arithmetic goes where every branch, and the total, can see it.
      isHoisted = true;
      hoistSizes(function);
      builder.setInsertionPoint(&*llvm::find_if(body, [](Operation &op) {
        return !isMemoryEffectFree(&op) || op.getNumRegions() != 0;
      }));
      builder.setInsertionPoint(arith::ConstantIndexOp::create(builder, 0));
    }

    OpFoldResult start = builder.getIndexAttr(0);
    if (usesGrid(function)) {
      const Chip *chip = getTargetChip(function);
      if (!chip)
        return failure();
      start =
          createExchangeBytes(body, chip->processors * Chip::kExchangeBytes);
    }
    FailureOr<OpFoldResult> end = place(body, start);
    if (failed(end))
      return failure();
    builder.setInsertionPoint(body.getTerminator());
    return getValue(*end);
  }

private:
  Value getValue(OpFoldResult number) {
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), number);
  }

  OpFoldResult max(OpFoldResult lhs, OpFoldResult rhs) {
    if (isZeroInteger(lhs) || isEqualConstantIntOrValue(lhs, rhs))
      return rhs;
    if (isZeroInteger(rhs))
      return lhs;
    Value left = getValue(lhs);
    return builder.createOrFold<arith::MaxUIOp>(left, getValue(rhs));
  }

  OpFoldResult select(Value condition, OpFoldResult lhs, OpFoldResult rhs) {
    Value left = getValue(lhs);
    return builder.createOrFold<arith::SelectOp>(condition, left,
                                                 getValue(rhs));
  }

  /// Whether the inputs' sizes and strides decide `value`, and it is at hand.
  bool isKnown(Value value) {
    Operation *op = value.getDefiningOp();
    if (!op)
      return isa<MemRefType>(value.getType()) &&
             !function.getArgAttr(cast<BlockArgument>(value).getArgNumber(),
                                  NormDialect::kResultAttrName);
    if (auto metadata = dyn_cast<memref::ExtractStridedMetadataOp>(op);
        metadata && value == metadata.getOffset())
      return false;
    return !isa<NumProcessorsOp, MaxWorkgroupBytesOp>(op) &&
           op->getBlock() == builder.getBlock() &&
           op->isBeforeInBlock(&*builder.getInsertionPoint()) &&
           llvm::all_of(op->getOperands(),
                        [&](Value operand) { return isKnown(operand); });
  }

  /// `condition`, with `unknown` in place of each test that is not known.
  Value assume(Value condition, bool unknown) {
    if (isKnown(condition))
      return condition;
    auto both = condition.getDefiningOp<arith::AndIOp>();
    if (!both)
      return arith::ConstantOp::create(builder, builder.getBoolAttr(unknown));
    Value left = assume(both.getLhs(), unknown);
    return builder.createOrFold<arith::AndIOp>(left,
                                               assume(both.getRhs(), unknown));
  }

  /// The most that `branch` may need, given what each of its sides does.
  OpFoldResult choose(scf::IfOp branch, OpFoldResult ifTrue,
                      OpFoldResult ifFalse) {
    if (isEqualConstantIntOrValue(ifTrue, ifFalse))
      return ifTrue;
    Value must = assume(branch.getCondition(), false);
    Value may = assume(branch.getCondition(), true);
    if (may != must)
      ifFalse = select(may, max(ifTrue, ifFalse), ifFalse);
    return select(must, ifTrue, ifFalse);
  }

  /// The blocks of a cooperative grid meet in the workspace's first `bytes`.
  OpFoldResult createExchangeBytes(Block &block, int64_t bytes) {
    OpFoldResult none = builder.getIndexAttr(0), most = none;
    for (Operation &op : block) {
      if (!usesGrid(&op))
        continue;
      auto branch = dyn_cast<scf::IfOp>(op);
      if (!branch)
        return builder.getIndexAttr(bytes);
      OpFoldResult ifTrue = createExchangeBytes(*branch.thenBlock(), bytes);
      OpFoldResult ifFalse =
          branch.elseBlock() ? createExchangeBytes(*branch.elseBlock(), bytes)
                             : none;
      most = max(most, choose(branch, ifTrue, ifFalse));
    }
    return most;
  }

  /// Gives the end of the piece.
  FailureOr<OpFoldResult> place(memref::AllocOp allocation,
                                OpFoldResult start) {
    Location loc = allocation.getLoc();
    MemRefType type = allocation.getType();
    if (!type.getLayout().isIdentity() || type.getMemorySpace() ||
        !type.getElementType().isIntOrIndexOrFloat())
      return emitError(loc) << "cannot place " << type << " in the workspace";
    if (!isHoisted)
      builder.setInsertionPoint(allocation);
    else if (!llvm::all_of(allocation.getDynamicSizes(),
                           [&](Value size) { return isKnown(size); }))
      return emitError(loc, "expected sizes to depend only on the shapes of "
                            "arguments");

    AffineExpr first, elements;
    bindSymbols(function.getContext(), first, elements);
    AffineExpr bytes = elements * getElementBytes(type);
    OpFoldResult end = affine::makeComposedFoldedAffineApply(
        builder, loc, first + bytes.ceilDiv(kPieceAlignment) * kPieceAlignment,
        {start, createProduct(builder, loc, allocation.getMixedSizes())});
    Value shift = getValue(start);
    IRRewriter(allocation)
        .replaceOpWithNewOp<memref::ViewOp>(allocation, type, workspace, shift,
                                            allocation.getDynamicSizes());
    return end;
  }

  /// What a branch allocates is dead after it, so its space is used again.
  FailureOr<OpFoldResult> place(Block &block, OpFoldResult start) {
    OpFoldResult peak = builder.getIndexAttr(0);
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (auto allocation = dyn_cast<memref::AllocOp>(op)) {
        FailureOr<OpFoldResult> end = place(allocation, start);
        if (failed(end))
          return failure();
        start = *end;
      } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
        FailureOr<OpFoldResult> ifTrue = place(*branch.thenBlock(), start);
        FailureOr<OpFoldResult> ifFalse =
            branch.elseBlock() ? place(*branch.elseBlock(), start) : start;
        if (failed(ifTrue) || failed(ifFalse))
          return failure();
        if (*ifTrue != start || *ifFalse != start)
          peak = max(peak, choose(branch, *ifTrue, *ifFalse));
      }
    }
    return max(peak, start);
  }

  func::FuncOp function;
  Value workspace;
  ImplicitLocOpBuilder builder;
  bool isHoisted = false;
};
} // namespace

FailureOr<Value> mlir::norm::placeInWorkspace(func::FuncOp function,
                                              Value workspace) {
  return Planner(function, workspace).run();
}
