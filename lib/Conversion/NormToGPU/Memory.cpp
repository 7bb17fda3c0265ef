//===- Memory.cpp - How a thread reads and writes its elements ------------===//

#include "Memory.h"

#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::norm;

/// Null unless a ragged axis can end within the vector at `point`.
Value Memory::createIsUncut(const IndexedView &view, const Point &point) {
  int64_t width = layout.getWidth(DimSet(view.indices));
  if (width == 1 || !layout.getAxes().back().isRagged ||
      !llvm::is_contained(view.indices, layout.getAxes().back().dims.front()))
    return {};
  return builder.isLess(
      builder.add(addressing.createPosition(0, point), width - 1),
      addressing.getExtent(0));
}

/// Registers have no dynamic index, so this shifts by each bit in turn.
Value Memory::loadShifted(const IndexedView &view, const Point &point) {
  int64_t width = layout.getAxes().back().vector;
  Value start = addressing.createAlignedPosition(point);
  Value low = builder.load(
      view.base, addressing.createOffset(view, point, 0, start), width);
  Value high = builder.load(
      view.base, addressing.createOffset(view, point, width, start), width);
  auto take = [&](Value first, Value second, int64_t from, int64_t count) {
    return vector::ShuffleOp::create(
        builder, first, second, llvm::to_vector(llvm::seq(from, from + count)));
  };

  Value head = addressing.createHead(point);
  for (int64_t bit = width / 2; bit > 0; bit /= 2) {
    int64_t kept = bit == 1 ? width : width + bit;
    Value isClear = builder.isZero(builder.rem(builder.div(head, bit), 2));
    low = high = builder.select(isClear, take(low, high, 0, kept),
                                take(low, high, bit, kept));
  }
  return low;
}

Value Memory::loadInterleaved(const IndexedView &view, const Point &point) {
  const auto *planeAxis =
      llvm::find_if(layout.getAxes(), [&](const Layout::AxisLayout &axis) {
        return axis.all.contains(view.indices.back());
      });
  Point first = point;
  int64_t plane = std::exchange(first[planeAxis - layout.getAxes().begin()], 0);
  int64_t width = layout.getAxes().back().vector, planes = planeAxis->unroll;

  Value offset = addressing.createOffset(view, first);
  SmallVector<Value> packed, elements;
  for (int64_t number : llvm::seq(planes))
    packed.push_back(
        builder.load(view.base, builder.add(offset, number * width), width));
  for (int64_t place = plane; place < planes * width; place += planes)
    elements.push_back(
        builder.getElement(packed[place / width], place % width));
  return builder.buildVector(elements);
}

Value Memory::loadVector(unsigned operand, const Point &point,
                         bool isStreaming) {
  const IndexedView &view = views[operand];
  int64_t width = addressing.getWidth(DimSet(view.indices), point);
  switch (width == 1 ? Access::Whole : accesses[operand]) {
  case Access::Whole:
    return builder.load(view.base, addressing.createOffset(view, point), width,
                        isStreaming);
  case Access::Shifted:
    return loadShifted(view, point);
  case Access::Interleaved:
    return loadInterleaved(view, point);
  case Access::Elements:
    break;
  }
  return builder.buildVector(
      llvm::map_to_vector(llvm::seq(width), [&](int64_t element) {
        return builder.load(view.base,
                            addressing.createOffset(view, point, element), 1);
      }));
}

Value Memory::load(unsigned operand, const Point &point, bool isStreaming) {
  const IndexedView &view = views[operand];
  if (!view.offset)
    return view.base;
  // Past the end, a cut vector repeats its last element.
  auto loadCut = [&] {
    Value start = addressing.createPosition(0, point);
    Value last = builder.sub(addressing.getExtent(0), builder.index(1));
    return SmallVector<Value>{builder.buildVector(llvm::map_to_vector(
        llvm::seq(layout.getAxes().back().vector), [&](int64_t element) {
          Value position = builder.min(builder.add(start, element), last);
          return builder.load(
              view.base, addressing.createOffset(view, point, 0, position), 1);
        }))};
  };
  return builder
      .when(
          createIsUncut(view, point),
          [&] {
            return SmallVector<Value>{loadVector(operand, point, isStreaming)};
          },
          loadCut)
      .front();
}

void Memory::store(Value value, unsigned operand, const Point &point) {
  const IndexedView &view = views[operand];
  DimSet dims(view.indices);
  int64_t width = addressing.getWidth(dims, point);
  auto storePieces = [&](int64_t each, bool isCut) {
    for (int64_t element = 0; element < width; element += each) {
      Value mask = addressing.createIsOwner(dims, point, element);
      if (isCut)
        mask = builder.both(
            mask, builder.isLess(
                      builder.add(addressing.createPosition(0, point), element),
                      addressing.getExtent(0)));
      builder.when(mask, [&] {
        builder.store(each == 1 ? builder.getElement(value, element)
                                : builder.broadcast(value, width),
                      view.base, addressing.createOffset(view, point, element));
        return SmallVector<Value>();
      });
    }
    return SmallVector<Value>();
  };
  builder.when(
      addressing.createMask(addressing.getWholeAxes(dims), point), [&] {
        return builder.when(
            createIsUncut(view, point),
            [&] {
              return storePieces(accesses[operand] == Access::Whole ? width : 1,
                                 /*isCut=*/false);
            },
            [&] { return storePieces(1, /*isCut=*/true); });
      });
}

Value Memory::createSlot(unsigned operand, const Point &point) {
  DimSet dims(views[operand].indices);
  unsigned axis = *layout.findStagingAxis(dims);
  auto vectors = llvm::filter_to_vector<8>(
      addressing.getPoints(dims),
      [&](const Point &other) { return !addressing.isEdge(other); });
  int64_t width = layout.getWidth(dims), perStep = layout.getThreads() * width;
  Value trip = builder.div(addressing.getIteration(axis),
                           layout.getAxes()[axis].getSpan());
  Value first = builder.add(
      builder.mul(trip, static_cast<int64_t>(vectors.size()) * perStep),
      builder.mul(builder.getThreadId(), width));
  return builder.add(first,
                     (llvm::find(vectors, point) - vectors.begin()) * perStep);
}

bool Memory::canCopy(unsigned operand) const {
  constexpr int64_t kFewestBytes = 4;
  const IndexedView &view = views[operand];
  return accesses[operand] == Access::Whole &&
         !layout.getAxes().back().isRagged &&
         !cast<MemRefType>(view.base.getType()).getMemorySpace() &&
         layout.getWidth(DimSet(view.indices)) *
                 getElementBytes(view.base.getType()) >=
             kFewestBytes;
}

void Memory::startCopy(unsigned operand, const Point &point, Value stage) {
  const IndexedView &view = views[operand];
  int64_t width = layout.getWidth(DimSet(view.indices));
  int64_t widest = Chip::kVectorBytes / getElementBytes(view.base.getType());
  Value from = addressing.createOffset(view, point),
        to = createSlot(operand, point);
  for (int64_t element = 0; element < width; element += widest)
    nvgpu::DeviceAsyncCopyOp::create(
        builder, builder.getType<nvgpu::DeviceAsyncTokenType>(), stage,
        builder.add(to, element), view.base, builder.add(from, element),
        builder.getIndexAttr(std::min(width, widest)),
        /*srcElements=*/nullptr,
        /*bypassL1=*/width >= widest ? builder.getUnitAttr() : nullptr);
}

void Memory::awaitCopies() {
  Value group = nvgpu::DeviceAsyncCreateGroupOp::create(
      builder, builder.getType<nvgpu::DeviceAsyncTokenType>(), ValueRange());
  nvgpu::DeviceAsyncWaitOp::create(builder, group, /*numGroups=*/nullptr);
}
