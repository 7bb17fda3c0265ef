//===- EmitWindows.cpp - How a thread learns its neighbours' values -------===//

#include "EmitterImpl.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "norm/Dialect/Norm/Transforms/Windows.h"

using namespace mlir;
using namespace mlir::norm;

/// Computes the wanted windows that are in scope, and leaves in `wanted` what
/// is still not at hand.
void Emitter::emitWindows(ValueSet &wanted) {
  for (auto [each, place] :
       llvm::zip_equal(analysis.getWindows(), layout.getWindows())) {
    WindowOp window = each;
    if (!wanted.contains(window) || !isInScope(window))
      continue;
    DimSet dims = analysis.getDims(window);
    if (place.axis) {
      computeAndStore(findMissing(Task{dims, {window.getInput()}}), {});
      postWindow(window, place);
    } else {
      for (const Point &point : addressing.getPoints(dims))
        known[window].push_back(builder.buildVector(llvm::map_to_vector(
            llvm::seq(addressing.getWidth(dims, point)), [&](int64_t element) {
              return recomputeWindow(window, point, element);
            })));
    }
    for (Value value : known.keys())
      wanted.erase(value);
  }
}

Value Emitter::recomputeWindow(WindowOp window, const Point &point,
                               int64_t element) {
  DimSet dims = analysis.getDims(window);
  SmallVector<Value> indices(op.getNumDims());
  // The mask is that of the vector's first element, and may not hold for this.
  Value isActive = addressing.createMask(dims, point);
  for (unsigned dim : dims.list()) {
    indices[dim] = addressing.createDimIndex(dim, point, element);
    isActive =
        builder.both(isActive, builder.isLess(indices[dim], tile.sizes[dim]));
  }
  return createWindowSum(
      builder, window, indices, tile.sizes, isActive,
      [&](unsigned number, ValueRange at) {
        const IndexedView &view = tile.views[number];
        if (!view.offset)
          return view.base;
        Value offset = view.offset;
        for (auto [index, stride] : llvm::zip_equal(at, view.strides))
          offset = builder.add(offset, builder.mul(index, stride));
        return builder.load(view.base, offset, 1);
      });
}

/// The posts form a line along the axis for each step and thread of the other
/// axes. The lines of threads with adjacent ids are interleaved.
void Emitter::postWindow(WindowOp window, const Layout::WindowLayout &place) {
  DimSet dims = analysis.getDims(window), over(window.getDimList());
  const Layout::AxisLayout &axis = layout.getAxes()[*place.axis];
  int64_t width = layout.getWidth(dims), inner = axis.threadStride;
  int64_t owned = axis.unroll * axis.threads,
          length = place.below + owned + place.above;
  int64_t linesPerStep = layout.getThreads() / (inner * axis.threads);
  Value posts =
      addWorkgroupBuffer(builder, window.getType(), place.posts * width);
  Value zero = builder.broadcast(
      arith::ConstantOp::create(builder, builder.getZeroAttr(window.getType())),
      width);

  Value id = builder.getThreadId();
  Value worker = builder.rem(builder.div(id, inner), axis.threads);
  Value lineStart = builder.add(
      builder.mul(builder.div(id, inner * axis.threads), length * inner),
      builder.rem(id, inner));
  Value ownStart =
      builder.mul(builder.add(lineStart, builder.mul(worker, inner)), width);
  // The slot that is `distance` along the line from the thread's number on it.
  auto getSlot = [&](const Point &point, int64_t distance) {
    int64_t lines = addressing.findPoint(dims - over, point) * linesPerStep;
    return builder.add(ownStart, (lines * length + distance) * inner * width);
  };
  auto getOwnDistance = [&](const Point &point) {
    return place.below + point[*place.axis] * axis.threads;
  };
  auto clear = [&](const Point &point, int64_t start, int64_t count) {
    for (int64_t done = 0; done < count; done += axis.threads)
      builder.when(builder.isLess(worker, builder.index(count - done)), [&] {
        builder.store(zero, posts, getSlot(point, start + done));
        return SmallVector<Value>();
      });
  };

  // The last iteration's posts may not have been read yet.
  if (!layout.getLoopOrder().empty())
    gpu::BarrierOp::create(builder);
  SmallVector<Point> points = addressing.getPoints(dims);
  SmallVector<Value> values;
  for (const Point &point : points) {
    values.push_back(builder.select(
        addressing.createMask(over, point),
        builder.broadcast(get(window.getInput(), point), width), zero));
    builder.store(values.back(), posts, getSlot(point, getOwnDistance(point)));
    if (point[*place.axis] != 0)
      continue;
    clear(point, 0, place.below);
    clear(point, place.below + owned, place.above);
  }
  gpu::BarrierOp::create(builder);

  for (auto [point, own] : llvm::zip_equal(points, values)) {
    SmallVector<Value> near;
    for (int64_t distance : llvm::seq_inclusive(-place.below, place.above))
      near.push_back(
          distance == 0
              ? own
              : builder.load(posts,
                             getSlot(point, getOwnDistance(point) + distance),
                             width));
    // Where vectors run along the axis, a shift cuts across two of them.
    auto shiftBy = [&](int64_t shift) {
      int64_t start = place.below * axis.vector + shift;
      if (axis.vector == 1)
        return near[start];
      return builder.buildVector(llvm::map_to_vector(
          llvm::seq(start, start + width), [&](int64_t element) {
            return builder.getElement(near[element / width], element % width);
          }));
    };
    int64_t first = -int64_t{window.getBelow()};
    Value sum = shiftBy(first);
    for (int64_t shift : llvm::seq(first + 1, first + window.getSpan()))
      sum = arith::AddFOp::create(builder, sum, shiftBy(shift));
    known[window].push_back(sum);
  }
}
