//===- Outliner.cpp - From a nest of loops to a kernel --------------------===//

#include "Outliner.h"

#include "Emitter.h"
#include "KernelOperands.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"
#include "norm/Dialect/Norm/Transforms/Schedules.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

static LogicalResult verifyType(Type type, Location loc) {
  if (isa<Float16Type, BFloat16Type, Float32Type, Float64Type, IndexType>(
          type) ||
      (type.isInteger() && llvm::is_contained({1U, 8U, 16U, 32U, 64U},
                                              type.getIntOrFloatBitWidth())))
    return success();
  return emitError(loc) << "a kernel cannot work on values of type " << type;
}

static LogicalResult verifyTypes(GenericOp op) {
  for (Value operand : op->getOperands())
    if (failed(verifyType(getElementTypeOrSelf(operand), op.getLoc())))
      return failure();
  for (Operation &inner : *op.getBody())
    for (Type type : inner.getResultTypes())
      if (failed(verifyType(type, inner.getLoc())))
        return failure();
  return success();
}

namespace {
/// Makes the kernel for `root`: a generic, or a nest of loops around some.
class Outliner {
public:
  Outliner(Operation *root, gpu::GPUFuncOp kernel, SymbolTable &kernels,
           const Chip &chip)
      : root(root), kernel(kernel), chip(chip), host(root->getLoc(), root),
        builder(root->getLoc(), root->getContext()),
        operands(root, kernel, kernels, builder) {
    builder.setInsertionPointToStart(&kernel.front());
  }

  /// Replaces `root` by a launch after `token`, and gives the launch's token.
  FailureOr<Value> run(Value token) {
    SmallVector<GenericOp> generics;
    SmallVector<scf::ForallOp> loops;
    if (failed(collect(generics, loops)))
      return failure();
    Value blocks = mapLoopsToGrid(loops);
    for (GenericOp op : generics) {
      if (op != generics.front())
        gpu::BarrierOp::create(builder);
      if (failed(emit(op)))
        return failure();
    }
    gpu::ReturnOp::create(builder);
    ArrayRef<Value> arguments = operands.getArguments();
    // Drivers pass 4 KiB of arguments, and none of ours is over 8 bytes.
    constexpr size_t kMaxArguments = 512;
    if (arguments.size() > kMaxArguments)
      return emitError(root->getLoc())
             << "expected a kernel to take at most " << kMaxArguments
             << " values, but got " << arguments.size();
    kernel.setKnownBlockSize(
        ArrayRef<int32_t>{static_cast<int32_t>(threads), 1, 1});

    Value one = arith::ConstantIndexOp::create(host, 1);
    auto launch = gpu::LaunchFuncOp::create(
        host, kernel, gpu::KernelDim3{blocks, one, one},
        gpu::KernelDim3{arith::ConstantIndexOp::create(host, threads), one,
                        one},
        /*dynamicSharedMemorySize=*/nullptr, arguments, token.getType(), token);
    root->erase();
    return launch.getAsyncToken();
  }

private:
  LogicalResult collect(SmallVectorImpl<GenericOp> &generics,
                        SmallVectorImpl<scf::ForallOp> &loops) {
    root->walk([](scf::ForallOp loop) { moveLoopInvariantCode(loop); });
    WalkResult walk =
        root->walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
          Operation *innermost =
              loops.empty() ? root->getParentOp() : loops.back();
          auto isUniform = [&](OpFoldResult bound) {
            return operands.isOnHost(bound);
          };
          if (auto generic = dyn_cast<GenericOp>(op);
              generic && op->getParentOp() == innermost) {
            generics.push_back(generic);
            return WalkResult::skip();
          }
          if (isa<scf::ForallOp>(op) && op->getParentOp() == innermost &&
              generics.empty() && op->getNumResults() == 0 &&
              llvm::none_of(cast<scf::ForallOp>(op).getMixedStep(),
                            isZeroInteger) &&
              llvm::all_of(getAsOpFoldResult(op->getOperands()), isUniform))
            loops.push_back(cast<scf::ForallOp>(op));
          else if (!isa<memref::AllocOp, memref::SubViewOp, scf::InParallelOp,
                        affine::AffineApplyOp, affine::AffineMinOp,
                        affine::AffineMaxOp>(op) &&
                   !isScalarArithmetic(*op))
            return op->emitOpError("cannot be part of a kernel here");
          return WalkResult::advance();
        });
    return failure(walk.wasInterrupted());
  }

  /// Flattens the loops into the grid's first dimension, which is the longest.
  /// Gives its size.
  Value mapLoopsToGrid(ArrayRef<scf::ForallOp> loops) {
    Location loc = root->getLoc();
    Value id = gpu::BlockIdOp::create(builder, gpu::Dimension::x);
    SmallVector<OpFoldResult> counts;
    for (scf::ForallOp loop : llvm::reverse(loops)) {
      for (unsigned dim : llvm::reverse(llvm::seq(loop.getRank()))) {
        OpFoldResult lower = loop.getMixedLowerBound()[dim],
                     step = loop.getMixedStep()[dim];
        AffineExpr from, to, by;
        bindSymbols(root->getContext(), from, to, by);
        counts.push_back(affine::makeComposedFoldedAffineApply(
            host, loc, (to - from).ceilDiv(by),
            {lower, loop.getMixedUpperBound()[dim], step}));

        Value trip = id;
        if (loop != loops.front() || dim != 0) {
          trip = builder.rem(id, operands.import(counts.back()));
          id = builder.div(id, operands.import(counts.back()));
        }
        operands.bind(loop.getInductionVar(dim),
                      builder.add(operands.import(lower),
                                  builder.mul(trip, operands.import(step))));
      }
    }
    return getValueOrCreateConstantIndexOp(host, loc,
                                           createProduct(host, loc, counts));
  }

  LogicalResult emit(GenericOp op) {
    if (!op.getScheduleAttr() || !op.hasPureBufferSemantics() ||
        needsSeparateReductions(op) ||
        llvm::any_of(op.getScheduleAttr().getAxes(), [](AxisAttr axis) {
          return axis.getTile() != 0 || axis.getSplit() != 1;
        }))
      return op.emitOpError("must be scheduled, split, tiled and bufferized "
                            "before it is distributed");
    if (failed(verifyTypes(op)))
      return failure();

    SmallVector<View> views;
    SmallVector<OpFoldResult> sizes(op.getNumDims());
    for (OpOperand &operand : op->getOpOperands()) {
      FailureOr<KernelOperands::Piece> piece =
          operands.importOperand(operand.get());
      if (failed(piece))
        return failure();
      if (!piece->view.base &&
          (op.isDpsInit(&operand) ||
           !op.getBody()->getArgument(operand.getOperandNumber()).use_empty()))
        return op.emitOpError("can allocate only workgroup memory in a kernel");
      views.push_back(piece->view);
      for (auto [dim, size] :
           llvm::zip_equal(op.getIndexingDims(operand), piece->sizes))
        if (!sizes[dim] || getConstantIntValue(size))
          sizes[dim] = size;
    }

    BodyAnalysis analysis(op);
    llvm::Expected<Layout> layout = Layout::get(
        analysis, getAxes(op), llvm::map_to_vector(sizes, getBlockSize),
        chip.subgroupSize);
    if (!layout)
      return op.emitOpError() << "cannot follow its schedule: "
                              << llvm::toString(layout.takeError());
    if (threads != 0 && threads != layout->getThreads())
      return op.emitOpError()
             << "expected the " << threads << " threads of the op that "
             << "shares its kernel, but has " << layout->getThreads();
    threads = layout->getThreads();
    emitGeneric(builder, op, analysis, *layout, views,
                llvm::map_to_vector(sizes, [&](OpFoldResult size) {
                  return operands.import(size);
                }));
    return success();
  }

  Operation *root;
  gpu::GPUFuncOp kernel;
  const Chip &chip;
  ImplicitLocOpBuilder host;
  KernelBuilder builder;
  KernelOperands operands;
  int64_t threads = 0;
};

} // namespace

FailureOr<Value>
mlir::norm::outlineKernel(Operation *root, Value token, gpu::GPUFuncOp kernel,
                          SymbolTable &kernels, const Chip &chip,
                          const NormDistributePassOptions &options) {
  return Outliner(root, kernel, kernels, chip).run(token);
}
