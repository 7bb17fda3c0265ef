//===- Addressing.h - Where a thread's elements are -------------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_ADDRESSING_H
#define NORM_LIB_CONVERSION_NORMTOGPU_ADDRESSING_H

#include "KernelBuilder.h"
#include "norm/Dialect/Norm/Transforms/Layout.h"

namespace mlir::norm {

/// A step on each axis.
using Point = SmallVector<int64_t, 4>;

/// A view, and the dims that index it.
struct IndexedView : View {
  DimList indices;
  /// In a relay's copy, each run is shifted by where it starts within a vector
  /// of the tensor. This gives those starts.
  std::shared_ptr<const IndexedView> runStarts = {};
};

/// Turns the points of a layout into offsets and masks for the running thread.
class Addressing {
public:
  /// `sizes` are those of the dims within the tile, and `block` is the running
  /// block's number among those that share it. Rows are peeled to align
  /// `leader`, if there is one.
  Addressing(KernelBuilder &builder, const Layout &layout,
             ArrayRef<Value> sizes, Value block, const IndexedView *leader);

  /// The positions that `axis` has in this tile.
  Value getExtent(unsigned axis) const { return extents[axis]; }
  /// Those that its loop must cover.
  Value createLoopExtent(unsigned axis);

  /// The position at which the current iteration of `axis` starts. Null means
  /// that its loop is not open.
  Value getIteration(unsigned axis) const { return iterations[axis]; }
  void setIteration(unsigned axis, Value start) { iterations[axis] = start; }

  /// The outermost loop that a value over `dims` needs and that is not open.
  std::optional<unsigned> findClosedLoop(DimSet dims) const;

  /// The points at which a value over `dims` differs.
  SmallVector<Point> getPoints(DimSet dims) const;
  /// Which of those stands for `point`.
  int64_t findPoint(DimSet dims, const Point &point) const;

  /// Whether `point` is itself one of those.
  bool isFirst(DimSet dims, const Point &point) const;

  bool isEdge(const Point &point) const {
    return !point.empty() && point.back() >= axes.back().unroll;
  }
  /// The elements that a value over `dims` has at `point`.
  int64_t getWidth(DimSet dims, const Point &point) const {
    return isEdge(point) ? 1 : layout.getWidth(dims);
  }

  /// Those of `dims` whose indices can run past the end.
  DimSet getMaskedDims(DimSet dims) const;
  /// Whether the indices of `dims` are in range at `point`.
  Value createMask(DimSet dims, const Point &point);

  /// `dims`, and all that share an axis with them.
  DimSet getWholeAxes(DimSet dims) const;

  /// The position on `axis` of the first element at `point`.
  Value createPosition(unsigned axis, const Point &point);
  /// The elements of the row that come before its first whole vector.
  Value createHead(const Point &point);
  /// The position on the last axis of a vector, less those.
  Value createAlignedPosition(const Point &point) {
    return createStep(axes.size() - 1, point);
  }

  /// The offset of one element of the vector at `point`. `start` stands in for
  /// that vector's position, if it is given.
  Value createOffset(const IndexedView &view, const Point &point,
                     int64_t element = 0, Value start = {});

  /// The index, within the tile, of `dim` at one element of that vector.
  Value createDimIndex(unsigned dim, const Point &point, int64_t element);

  /// Of the threads that hold an element over `dims`, whether this one stores.
  Value createIsOwner(DimSet dims, const Point &point, int64_t element);

private:
  Value createStep(unsigned axis, const Point &point);
  Value createEdgeIndex(const Point &point);
  Value createIndex(unsigned axis, unsigned dim, Value start, int64_t element);

  KernelBuilder &builder;
  const Layout &layout;
  ArrayRef<Layout::AxisLayout> axes;
  ArrayRef<Value> sizes;
  const IndexedView *leader;
  SmallVector<Value> extents;
  /// The positions that whole vectors cover: all, unless the axis has edges.
  SmallVector<Value> covered;
  /// The thread's coordinate on each axis, among those of all its blocks.
  SmallVector<Value> workers;
  SmallVector<Value> iterations;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_ADDRESSING_H
