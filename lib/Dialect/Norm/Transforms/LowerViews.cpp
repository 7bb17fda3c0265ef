//===- LowerViews.cpp - From views of tensors to views of buffers ---------===//
//
// Upstream's bufferization copies a reshaped tensor unless its type proves the
// axes contiguous, and makes every result dense. So views are lowered first.
//
//===----------------------------------------------------------------------===//

#include "HostFunction.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "norm/Dialect/Norm/Transforms/Geometry.h"

using namespace mlir;
using namespace mlir::norm;

static SmallVector<OpFoldResult> createSizes(OpBuilder &builder, Value tensor,
                                             Geometry &geometry) {
  SmallVector<OpFoldResult> sizes;
  for (auto [axis, declared] : llvm::zip_equal(
           geometry.getAxes(), cast<ShapedType>(tensor.getType()).getShape()))
    sizes.push_back(
        ShapedType::isStatic(declared)
            ? OpFoldResult(builder.getIndexAttr(declared))
            : getValueOrCreateConstantIndexOp(
                  builder, tensor.getLoc(),
                  geometry.create(builder, tensor.getLoc(), axis.size)));
  return sizes;
}

static Value createView(OpBuilder &builder, Value tensor, Geometry &geometry,
                        bool isWritable) {
  Location loc = tensor.getLoc();
  OpFoldResult offset = geometry.create(builder, loc, geometry.getOffset());
  SmallVector<OpFoldResult> sizes = createSizes(builder, tensor, geometry);
  SmallVector<OpFoldResult> strides;
  for (const Geometry::Axis &axis : geometry.getAxes())
    strides.push_back(geometry.create(builder, loc, axis.stride));

  auto type = cast<ShapedType>(tensor.getType());
  auto layout = StridedLayoutAttr::get(
      builder.getContext(), decomposeMixedValues(offset).first.front(),
      decomposeMixedValues(strides).first);
  Value view = memref::ReinterpretCastOp::create(
      builder, loc,
      MemRefType::get(type.getShape(), type.getElementType(), layout),
      geometry.createBase(builder, loc), offset, sizes, strides);
  return bufferization::ToTensorOp::create(builder, loc, type, view,
                                           /*restrict=*/true, isWritable);
}

static bool readsElements(OpOperand &use) {
  return !isView(use.getOwner()) &&
         !isa<bufferization::ToBufferOp, func::ReturnOp, tensor::DimOp>(
             use.getOwner());
}

LogicalResult mlir::norm::lowerViews(func::FuncOp function) {
  SmallVector<Value> tensors(function.getArguments());
  SmallVector<Operation *> views;
  SmallVector<OpResult> written;
  WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
    if (Geometry::needsCopy(op) ||
        llvm::any_of(op->getResults(), Geometry::needsCopyToReturn))
      return emitError(op->getLoc(), "cannot reshape axes that are not "
                                     "contiguous; run --norm-isolate-results");
    if (isView(op)) {
      views.push_back(op);
      tensors.push_back(op->getResult(0));
    } else if (isa<GenericOp, scf::ForallOp>(op)) {
      llvm::append_range(written, op->getResults());
    }
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();

  // Each rewrite hides something that the analysis follows, so it goes first.
  auto findStrided = [](auto &&values) {
    SmallVector<std::pair<Value, Geometry>, 0> found;
    for (Value value : values)
      if (isa<RankedTensorType>(value.getType()))
        if (Geometry geometry = Geometry::ofTensor(value); !geometry.isPlain())
          found.emplace_back(value, std::move(geometry));
    return found;
  };
  auto reads = findStrided(tensors), writes = findStrided(written);
  if (reads.empty() && writes.empty())
    return success();
  auto returnOp = dyn_cast<func::ReturnOp>(function.front().back());
  if (!returnOp)
    return emitError(function.getLoc(),
                     "cannot lower a function that branches");
  auto returned = findStrided(returnOp.getOperands());
  hoistSizes(function);

  OpBuilder builder(function.getContext());
  for (auto &[tensor, geometry] : reads) {
    if (llvm::none_of(tensor.getUses(), readsElements))
      continue;
    builder.setInsertionPointAfterValue(tensor);
    Value view = createView(builder, tensor, geometry, /*isWritable=*/false);
    tensor.replaceUsesWithIf(view, readsElements);
  }

  // The variants of an op must write to one view, made outside their branches.
  DenseMap<Value, Value> destinations;
  for (auto &[tensor, geometry] : writes) {
    auto writer = tensor.getDefiningOp<DestinationStyleOpInterface>();
    Value outermost = getOutermostResult(tensor);
    Value &view = destinations[outermost];
    builder.setInsertionPoint(outermost.getDefiningOp());
    if (!view)
      view = createView(builder, tensor, geometry, /*isWritable=*/true);
    writer.getTiedOpOperand(cast<OpResult>(tensor))->set(view);
  }

  // Such a result is now written already. What is returned gives its sizes.
  builder.setInsertionPoint(returnOp);
  for (auto &[tensor, geometry] : returned) {
    if (!geometry.isInResult())
      return emitError(returnOp.getLoc(),
                       "cannot return a view; run --norm-isolate-results");
    returnOp->replaceUsesOfWith(
        tensor, tensor::EmptyOp::create(builder, tensor.getLoc(),
                                        createSizes(builder, tensor, geometry),
                                        getElementTypeOrSelf(tensor)));
  }
  for (Operation *view : llvm::reverse(views))
    if (view->use_empty())
      view->erase();
  return success();
}
