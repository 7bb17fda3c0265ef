//===- Addressing.cpp - Where a thread's elements are ---------------------===//

#include "Addressing.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::norm;

/// The digit of `id`, which is less than `total`, that has this place value.
static Value createDigit(KernelBuilder &builder, Value id, int64_t total,
                         int64_t place, int64_t base) {
  if (base == 1)
    return builder.index(0);
  Value digit = builder.div(id, place);
  return place * base == total ? digit : builder.rem(digit, base);
}

Addressing::Addressing(KernelBuilder &builder, const Layout &layout,
                       ArrayRef<Value> sizes, Value block,
                       const IndexedView *leader)
    : builder(builder), layout(layout), axes(layout.getAxes()), sizes(sizes),
      leader(leader), iterations(axes.size()) {
  Value thread = builder.getThreadId();
  for (const Layout::AxisLayout &axis : axes) {
    Value extent = builder.index(1);
    for (unsigned dim : axis.dims)
      extent = builder.mul(extent, sizes[dim]);
    extents.push_back(extent);
    workers.push_back(
        builder.add(builder.mul(createDigit(builder, block, layout.getBlocks(),
                                            axis.blockStride, axis.getBlocks()),
                                axis.threads),
                    createDigit(builder, thread, layout.getThreads(),
                                axis.threadStride, axis.threads)));
  }

  covered = extents;
  if (!layout.hasEdges())
    return;
  // With one vector fewer than would fit, every row has the same number, and a
  // shifted load never leaves its row.
  int64_t vector = axes.back().vector;
  Value vectors = builder.div(extents.back(), vector);
  if (leader)
    vectors =
        builder.sub(builder.max(vectors, builder.index(1)), builder.index(1));
  covered.back() = builder.mul(vectors, vector);
}

Value Addressing::createLoopExtent(unsigned axis) {
  // The edges are in the first iteration.
  return axes[axis].edgeSteps == 0
             ? covered[axis]
             : builder.max(covered[axis], builder.index(1));
}

std::optional<unsigned> Addressing::findClosedLoop(DimSet dims) const {
  dims = layout.getVaryingDims(dims);
  for (unsigned axis : layout.getLoopOrder())
    if (!iterations[axis] && dims.intersects(axes[axis].stepped))
      return axis;
  return std::nullopt;
}

SmallVector<Point> Addressing::getPoints(DimSet dims) const {
  dims = layout.getVaryingDims(dims);
  SmallVector<Point> points(layout.countSteps(dims), Point(axes.size()));
  for (auto [number, point] : llvm::enumerate(points)) {
    auto rest = static_cast<int64_t>(number);
    for (unsigned axis : llvm::reverse(llvm::seq(axes.size()))) {
      if (!dims.intersects(axes[axis].stepped))
        continue;
      point[axis] = rest % axes[axis].countSteps();
      rest /= axes[axis].countSteps();
    }
  }
  return points;
}

int64_t Addressing::findPoint(DimSet dims, const Point &point) const {
  dims = layout.getVaryingDims(dims);
  int64_t number = 0;
  for (auto [axis, step] : llvm::zip_equal(axes, point))
    if (dims.intersects(axis.stepped))
      number = number * axis.countSteps() + step;
  return number;
}

bool Addressing::isFirst(DimSet dims, const Point &point) const {
  dims = layout.getVaryingDims(dims);
  return llvm::all_of(llvm::zip_equal(axes, point), [&](const auto &each) {
    return std::get<1>(each) == 0 || dims.intersects(std::get<0>(each).stepped);
  });
}

DimSet Addressing::getMaskedDims(DimSet dims) const {
  DimSet masked;
  for (const Layout::AxisLayout &axis : axes)
    if (dims.intersects(axis.masked))
      masked.insert(axis.dims.front());
  return masked;
}

Value Addressing::createMask(DimSet dims, const Point &point) {
  Value mask;
  for (auto [number, axis] : llvm::enumerate(axes)) {
    if (!dims.intersects(axis.masked))
      continue;
    if (point[number] >= axis.unroll) {
      mask = builder.both(
          mask, builder.isLess(createEdgeIndex(point),
                               builder.sub(extents[number], covered[number])));
      if (axis.loops)
        mask = builder.both(mask, builder.isZero(iterations[number]));
      continue;
    }
    std::optional<int64_t> end = getConstantIntValue(covered[number]);
    bool stepIsFull =
        !axis.loops && end &&
        *end >= (point[number] + 1) * axis.getWorkers() * axis.vector;
    if (!stepIsFull)
      mask = builder.both(
          mask, builder.isLess(createStep(number, point), covered[number]));
  }
  return mask;
}

DimSet Addressing::getWholeAxes(DimSet dims) const {
  for (const Layout::AxisLayout &axis : axes)
    if (dims.intersects(axis.all))
      dims |= axis.all;
  return dims;
}

// The constant comes last, so that it can become an instruction's offset.
Value Addressing::createStep(unsigned axis, const Point &point) {
  int64_t vector = axes[axis].vector;
  Value position = builder.mul(workers[axis], vector);
  if (iterations[axis])
    position = builder.add(iterations[axis], position);
  return builder.add(position, point[axis] * axes[axis].getWorkers() * vector);
}

Value Addressing::createEdgeIndex(const Point &point) {
  return builder.add(workers.back(), (point.back() - axes.back().unroll) *
                                         axes.back().getWorkers());
}

Value Addressing::createHead(const Point &point) {
  if (!leader)
    return builder.index(0);
  int64_t vector = axes.back().vector;
  Value row = layout.keepsEdges()
                  ? leader->offset
                  : createOffset(*leader, point, 0, builder.index(0));
  return builder.rem(
      builder.sub(builder.index(vector), builder.rem(row, vector)), vector);
}

Value Addressing::createPosition(unsigned axis, const Point &point) {
  if (axes[axis].edgeSteps == 0)
    return createStep(axis, point);
  Value head = createHead(point);
  if (!isEdge(point))
    return builder.add(head, createStep(axis, point));
  Value index = createEdgeIndex(point);
  return builder.select(builder.isLess(index, head), index,
                        builder.add(index, covered[axis]));
}

Value Addressing::createIndex(unsigned axis, unsigned dim, Value start,
                              int64_t element) {
  ArrayRef<unsigned> dims = axes[axis].dims;
  // Elements a whole period apart then share an index, and so one load.
  if (std::optional<int64_t> period = getConstantIntValue(sizes[dim]);
      period > 0 && dims.size() > 1 && dim == dims.back())
    element %= *period;
  // An empty axis is masked, but its indices are still computed.
  auto getDivisor = [&](unsigned of) {
    return builder.max(sizes[of], builder.index(1));
  };
  Value position = builder.add(start, element);
  for (; dims.back() != dim; dims = dims.drop_back())
    position = builder.div(position, getDivisor(dims.back()));
  return dims.size() == 1 ? position : builder.rem(position, getDivisor(dim));
}

Value Addressing::createDimIndex(unsigned dim, const Point &point,
                                 int64_t element) {
  unsigned axis = llvm::find_if(axes,
                                [&](const Layout::AxisLayout &each) {
                                  return each.all.contains(dim);
                                }) -
                  axes.begin();
  return createIndex(axis, dim, createPosition(axis, point),
                     axis + 1 == axes.size() ? element : 0);
}

Value Addressing::createOffset(const IndexedView &view, const Point &point,
                               int64_t element, Value start) {
  ArrayRef<unsigned> indices = view.indices;
  // Summed apart from the tile's own offset, these mostly fit 32 bits.
  Value offset = builder.index(0);
  for (auto [number, axis] : llvm::enumerate(axes)) {
    if (!axis.all.intersects(DimSet(indices)))
      continue;
    bool isLast = number + 1 == axes.size();
    Value position = isLast && start ? start : createPosition(number, point);
    int64_t extra = isLast ? element : 0;

    // An operand that has the axis's dims in a dense run needs no division.
    const unsigned *run = std::search(indices.begin(), indices.end(),
                                      axis.dims.begin(), axis.dims.end());
    if (run != indices.end() && indices.end() - run <= view.storage.denseRank) {
      size_t last = run - indices.begin() + axis.dims.size() - 1;
      offset = builder.add(offset, builder.mul(builder.add(position, extra),
                                               view.strides[last]));
      continue;
    }
    for (auto [dim, stride] : llvm::zip_equal(indices, view.strides))
      if (axis.all.contains(dim))
        offset = builder.add(
            offset,
            builder.mul(createIndex(number, dim, position, extra), stride));
  }
  if (view.runStarts)
    offset = builder.add(
        builder.rem(createOffset(*view.runStarts, point, element, start),
                    Chip::kVectorBytes / getElementBytes(view.base.getType())),
        offset);
  return builder.add(view.offset, offset);
}

/// The owner is at index 0 of each dim that the output lacks.
Value Addressing::createIsOwner(DimSet dims, const Point &point,
                                int64_t element) {
  Value isOwner;
  for (auto [number, axis] : llvm::enumerate(axes)) {
    if (!dims.intersects(axis.all)) {
      if (axis.getWorkers() > 1)
        isOwner = builder.both(isOwner, builder.isZero(workers[number]));
      continue;
    }
    for (unsigned dim : (axis.all - dims).list())
      isOwner = builder.both(
          isOwner,
          builder.isZero(createIndex(number, dim, createPosition(number, point),
                                     axis.vector > 1 ? element : 0)));
  }
  return isOwner;
}
