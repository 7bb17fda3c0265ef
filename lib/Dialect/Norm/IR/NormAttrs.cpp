//===- NormAttrs.cpp - Targets and schedules ------------------------------===//

#include "DimNames.h"
#include "mlir/IR/DialectImplementation.h"
#include "norm/Dialect/Norm/IR/Norm.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::norm;

#include "norm/Dialect/Norm/IR/NormEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "norm/Dialect/Norm/IR/NormAttrs.cpp.inc"

void NormDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "norm/Dialect/Norm/IR/NormAttrs.cpp.inc"
      >();
}

LogicalResult TargetAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 StringRef name) {
  if (findChip(name))
    return success();
  return emitError() << "unknown chip '" << name << "'; expected one of "
                     << listChips();
}

LogicalResult AxisAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                               ArrayAttr dims, int64_t tile, int64_t split,
                               int64_t cluster, int64_t grid, int64_t threads,
                               int64_t unroll, int64_t vector, bool peel,
                               bool staged, bool reversed, bool relay) {
  if (dims.empty() || !llvm::all_of(dims, llvm::IsaPred<StringAttr>))
    return emitError() << "expected an axis to name at least one dim";

  struct Range {
    StringRef name;
    int64_t value, least, most;
  };
  constexpr int64_t kMaxBlocks = std::numeric_limits<int32_t>::max();
  constexpr int64_t kMaxUnroll = 64;
  for (Range range : {Range{"tile", tile, 0, kMaxBlocks},
                      Range{"split", split, 1, kMaxBlocks},
                      Range{"cluster", cluster, 1, Chip::kMaxBlockThreads},
                      Range{"grid", grid, 1, Chip::kMaxBlockThreads},
                      Range{"threads", threads, 1, Chip::kMaxBlockThreads},
                      Range{"unroll", unroll, 1, kMaxUnroll},
                      Range{"vector", vector, 1, Chip::kVectorBytes}})
    if (range.value < range.least || range.value > range.most)
      return emitError() << "expected " << range.name << " to be from "
                         << range.least << " to " << range.most << ", but got "
                         << range.value;

  if (!llvm::isPowerOf2_64(vector))
    return emitError() << "expected vector to be a power of two, but got "
                       << vector;
  if (tile != 0 && split != 1)
    return emitError()
           << "expected an axis to have a tile or a split, not both";
  if (cluster != 1 && grid != 1)
    return emitError()
           << "expected an axis to have a cluster or a grid, not both";
  if (peel && vector == 1)
    return emitError() << "expected an axis that peels to have a vector";
  if (peel && relay)
    return emitError() << "expected an axis to peel or to relay, not both";
  return success();
}

LogicalResult GuardAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                DictionaryAttr most, DictionaryAttr multiple,
                                bool aligned, int64_t processors,
                                int64_t workgroupBytes) {
  constexpr int64_t kLargest = int64_t{1} << 56;
  for (DictionaryAttr sizes : {most, multiple}) {
    for (NamedAttribute size :
         sizes ? sizes.getValue() : ArrayRef<NamedAttribute>()) {
      auto number = dyn_cast<IntegerAttr>(size.getValue());
      if (!number || !number.getType().isSignlessInteger(64) ||
          number.getInt() < 1 || number.getInt() > kLargest)
        return emitError() << "expected a size from 1 to 2^56 for dim "
                           << size.getName() << ", but got " << size.getValue();
    }
  }
  if (processors < 0 || workgroupBytes < 0)
    return emitError() << "expected the device's limits not to be negative";
  return success();
}

LogicalResult ScheduleAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                   Strategy strategy, ArrayRef<AxisAttr> axes,
                                   GuardAttr guard) {
  int64_t threads = 1;
  for (auto [position, axis] : llvm::enumerate(axes)) {
    if (axis.getVector() != 1 && position + 1 != axes.size())
      return emitError() << "expected only the last axis to have a vector";
    if (axis.getRelay() && position + 1 != axes.size())
      return emitError() << "expected only the last axis to have a relay";
    // Its tile is its user's, which is not known to divide by any vector.
    if (strategy == Strategy::Prologue &&
        (axis.getVector() != 1 || axis.getTile() != 0 || axis.getSplit() != 1 ||
         axis.getCluster() != 1 || axis.getGrid() != 1 || axis.getStaged() ||
         axis.getRelay()))
      return emitError() << "expected a prologue to have no vector, tile or "
                            "split, and to work within one block";
    threads *= axis.getThreads();
    if (threads > Chip::kMaxBlockThreads)
      return emitError() << "expected at most " << Chip::kMaxBlockThreads
                         << " threads in a block, but got " << threads;
  }
  return success();
}
