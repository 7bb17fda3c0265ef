//===- Report.cpp - Print results and the simulator's counts --------------===//

#include "Report.h"

#include "norm/Dialect/Norm/IR/Chip.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace normc;
using namespace normc::run;

static constexpr size_t kElementsShown = 8;

static void printElement(const HostValue &value, size_t index,
                         llvm::raw_ostream &stream) {
  ElementType type = value.getType().element;
  if (mlir::norm::getFloatSemantics(type))
    stream << llvm::format(type == ElementType::F64 ? "%.15g" : "%.5g",
                           value.getNumber(index));
  else if (mlir::norm::isUnsigned(type))
    stream << value.getBits(index);
  else
    stream << llvm::SignExtend64(value.getBits(index),
                                 mlir::norm::getBitWidth(type));
}

void run::printResult(size_t index, const HostValue &value,
                      llvm::raw_ostream &stream) {
  const ValueType &type = value.getType();
  size_t count = value.getNumElements();
  stream << "result " << index << ": " << toString(type) << " = [";
  llvm::interleaveComma(
      llvm::seq(std::min(count, kElementsShown)), stream,
      [&](size_t element) { printElement(value, element, stream); });
  stream << (count > kElementsShown ? ", ...]\n" : "]\n");
}

static sim::BufferTraffic getTraffic(const sim::LaunchStatistics &launch,
                                     const NamedBuffer &buffer) {
  auto found = launch.buffers.find(buffer.address);
  return found == launch.buffers.end() ? sim::BufferTraffic() : found->second;
}

static void printTraffic(StringRef buffer, StringRef direction,
                         const sim::Traffic &traffic,
                         llvm::raw_ostream &stream) {
  if (traffic.bytes == 0)
    return;
  stream << llvm::formatv("  {0,-10} {1,-5} {2,11} bytes {3,9} sectors  ",
                          buffer, direction, traffic.bytes, traffic.sectors);
  llvm::ListSeparator comma;
  for (auto [width, bytes] : llvm::reverse(traffic.bytesByWidth))
    if (bytes != 0)
      stream << comma
             << llvm::formatv("{0:P1} in {1}-byte accesses",
                              static_cast<double>(bytes) / traffic.bytes,
                              width);
  stream << "\n";
}

void run::printStatistics(ArrayRef<sim::LaunchStatistics> launches,
                          ArrayRef<NamedBuffer> buffers,
                          llvm::raw_ostream &stream) {
  for (auto [index, launch] : llvm::enumerate(launches)) {
    stream << llvm::formatv(
        "launch {0}: {1}, grid {2:$[x]}, block {3:$[x]}", index, launch.kernel,
        llvm::iterator_range(launch.grid), llvm::iterator_range(launch.block));
    if (launch.clusterSize > 1)
      stream << ", cluster " << launch.clusterSize;
    if (launch.isCooperative)
      stream << ", cooperative";
    if (launch.sampledBlocks)
      stream << ", estimated from " << *launch.sampledBlocks << " blocks";
    stream << "\n";
    for (const NamedBuffer &buffer : buffers) {
      sim::BufferTraffic traffic = getTraffic(launch, buffer);
      printTraffic(buffer.name, "read", traffic.reads, stream);
      printTraffic(buffer.name, "write", traffic.writes, stream);
    }
    stream << llvm::formatv(
        "  shared bytes {0}, bank conflicts {1}, barriers {2}, atomics {3}\n",
        launch.sharedBytes, launch.bankConflicts, launch.barriers,
        launch.atomics);
    stream << llvm::formatv(
        "  instructions {0}, private bytes {1}, float atomics {2}\n",
        launch.instructions, launch.privateBytes, launch.floatAtomics);
  }
}

static llvm::json::Value toJson(const sim::Traffic &traffic) {
  llvm::json::Object widths;
  for (auto [width, bytes] : traffic.bytesByWidth)
    widths[std::to_string(width)] = bytes;
  return llvm::json::Object{{"bytes", traffic.bytes},
                            {"sectors", traffic.sectors},
                            {"bytes_by_width", std::move(widths)}};
}

void run::printStatisticsAsJson(StringRef chip,
                                ArrayRef<sim::LaunchStatistics> launches,
                                ArrayRef<NamedBuffer> buffers,
                                llvm::raw_ostream &stream) {
  using llvm::json::Array;
  using llvm::json::Object;
  Array entries;
  for (const sim::LaunchStatistics &launch : launches) {
    Object byName;
    for (const NamedBuffer &buffer : buffers) {
      auto [reads, writes] = getTraffic(launch, buffer);
      byName[buffer.name] =
          Object{{"reads", toJson(reads)}, {"writes", toJson(writes)}};
    }
    entries.push_back(Object{{"kernel", launch.kernel},
                             {"grid", Array(launch.grid)},
                             {"block", Array(launch.block)},
                             {"shared_bytes", launch.sharedBytes},
                             {"bank_conflicts", launch.bankConflicts},
                             {"barriers", launch.barriers},
                             {"atomics", launch.atomics},
                             {"float_atomics", launch.floatAtomics},
                             {"private_bytes", launch.privateBytes},
                             {"instructions", launch.instructions},
                             {"cluster_size", launch.clusterSize},
                             {"cooperative", launch.isCooperative},
                             {"workgroup_bytes", launch.workgroupBytes},
                             {"sampled_blocks", launch.sampledBlocks},
                             {"buffers", std::move(byName)}});
  }
  Object report{{"launches", std::move(entries)}};
  if (const mlir::norm::Chip *card = mlir::norm::findChip(chip))
    report["chip"] = Object{
        {"processors", card->processors},
        {"registers_per_processor", card->registersPerProcessor},
        {"workgroup_bytes_per_processor", card->workgroupBytesPerProcessor}};
  stream << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(report)));
}
