//===- Addressing.h - Where a thread's elements are -------------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_ADDRESSING_H
#define NORM_LIB_CONVERSION_NORMTOGPU_ADDRESSING_H

#include "KernelBuilder.h"
#include "norm/Dialect/Norm/Transforms/Layout.h"

namespace mlir::norm {

/// An unrolled step on each axis.
using Point = SmallVector<int64_t, 4>;

/// Turns the points of a layout into offsets and masks for the running thread.
class Addressing {
public:
  /// `sizes` are those of the dims within the block.
  Addressing(KernelBuilder &builder, const Layout &layout,
             ArrayRef<Value> sizes);

  /// The positions that `axis` has in this block.
  Value getExtent(unsigned axis) const { return extents[axis]; }

  /// Sets the position at which the current iteration of `axis` starts. Null
  /// means that its loop is not open.
  void setIteration(unsigned axis, Value start);

  /// The outermost loop that a value over `dims` needs and that is not open.
  std::optional<unsigned> findClosedLoop(DimSet dims) const;

  /// The points at which a value over `dims` differs.
  SmallVector<Point> getPoints(DimSet dims) const;
  /// Which of those stands for `point`.
  int64_t findPoint(DimSet dims, const Point &point) const;

  /// Those of `dims` whose indices can run past the end.
  DimSet getMaskedDims(DimSet dims) const;
  /// Whether the indices of `dims` are in range at `point`.
  Value createMask(DimSet dims, const Point &point);

  /// `dims`, and all that share an axis with them.
  DimSet getWholeAxes(DimSet dims) const;

  /// The caller masks the load.
  Value load(const View &view, ArrayRef<unsigned> indices, const Point &point);

  /// Of the threads that hold the same element, one stores it.
  void store(Value value, const View &view, ArrayRef<unsigned> indices,
             const Point &point);

private:
  Value createPosition(unsigned axis, const Point &point, int64_t element);
  Value createIndex(unsigned axis, unsigned dim, Value position);
  Value createOffset(const View &view, ArrayRef<unsigned> indices,
                     const Point &point, int64_t element);
  Value createIsOwner(DimSet dims, const Point &point, int64_t element);
  bool isOneAccess(const View &view, ArrayRef<unsigned> indices) const;

  KernelBuilder &builder;
  const Layout &layout;
  ArrayRef<Layout::AxisLayout> axes;
  ArrayRef<Value> sizes;
  SmallVector<Value> extents;
  /// The thread's coordinate on each axis.
  SmallVector<Value> threads;
  SmallVector<Value> iterations;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_ADDRESSING_H
