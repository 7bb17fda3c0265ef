//===- Memory.h - How a thread reads and writes its elements ----*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_MEMORY_H
#define NORM_LIB_CONVERSION_NORMTOGPU_MEMORY_H

#include "Addressing.h"
#include "norm/Dialect/Norm/Transforms/Accesses.h"

namespace mlir::norm {

/// Moves the vectors of a generic's operands, which it knows by number.
class Memory {
public:
  Memory(KernelBuilder &builder, const Layout &layout, Addressing &addressing,
         ArrayRef<IndexedView> views, ArrayRef<Access> accesses)
      : builder(builder), layout(layout), addressing(addressing), views(views),
        accesses(accesses) {}

  /// Issues the loads for a vector, which the caller masks. Streaming ones need
  /// not stay in the cache.
  SmallVector<Value> fetch(unsigned operand, const Point &point,
                           bool isStreaming);
  /// The vector itself. This waits for the loads, so it goes outside the mask.
  Value assemble(unsigned operand, const Point &point, ArrayRef<Value> fetched);

  /// Masks the store. Of the threads that hold an element, one stores it.
  void store(Value value, unsigned operand, const Point &point);

  /// Whether `startCopy` can move the operand's vectors.
  bool canCopy(unsigned operand) const;
  /// Starts to copy the vector at `point` to its slot in `stage`, around the
  /// registers. The caller masks the copy.
  void startCopy(unsigned operand, const Point &point, Value stage);
  void awaitCopies();

  /// Where the vector at `point` waits in the operand's stage. No other thread
  /// touches that slot, so staging needs no barrier.
  Value createSlot(unsigned operand, const Point &point);

private:
  Access getAccess(unsigned operand, const Point &point) const;
  size_t findPlaneAxis(const IndexedView &view) const;
  SmallVector<Value> fetchElements(const IndexedView &view, const Point &point,
                                   Value last = {});
  Value shift(ArrayRef<Value> fetched, const Point &point);
  Value createIsUncut(const IndexedView &view, const Point &point);

  KernelBuilder &builder;
  const Layout &layout;
  Addressing &addressing;
  ArrayRef<IndexedView> views;
  ArrayRef<Access> accesses;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_MEMORY_H
