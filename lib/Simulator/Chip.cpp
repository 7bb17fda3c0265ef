//===- Chip.cpp - What the simulator knows of a chip ----------------------===//

#include "Chip.h"

#include "norm/Dialect/Norm/IR/Chip.h"

using namespace normc;
using namespace normc::sim;

static runtime::Result<Chip> describeFamily(const std::string &name) {
  constexpr uint64_t kKiB = 1024;
  llvm::StringRef family = name;
  Chip chip;
  chip.name = name;
  if (family.consume_front("sm_")) {
    if (unsigned version = 0;
        !family.consumeInteger(10, version) && version >= 89)
      chip.float8 = Float8::OCP;
    chip.sharedLimit = 48 * kKiB;
    return chip;
  }

  chip.vendor = Vendor::AMD;
  chip.sharedLimit = 64 * kKiB;
  chip.convertsToBF16 = false;
  bool isRecent = family.starts_with("gfx95") || family.starts_with("gfx12");
  chip.hasMaximumWithNaN = isRecent;
  if (family.starts_with("gfx94"))
    chip.float8 = Float8::FNUZ;
  else if (isRecent)
    chip.float8 = Float8::OCP;
  if (family.starts_with("gfx11") || family.starts_with("gfx12"))
    return chip;
  if (!family.starts_with("gfx9"))
    return runtime::Error{"cannot simulate chip '" + name +
                          "': expected sm_*, gfx9*, gfx11* or gfx12*"};

  chip.isGfx9 = true;
  chip.subgroupSize = 64;
  if (family.starts_with("gfx95")) {
    chip.sharedLimit = 160 * kKiB;
    chip.banks = 64;
    chip.convertsToBF16 = true;
  }
  return chip;
}

runtime::Result<Chip> sim::describeChip(const std::string &name,
                                        const Options &options) {
  runtime::Result<Chip> chip = describeFamily(name);
  if (!chip.ok())
    return chip;

  // Of a chip that the compiler does not know, assume the least.
  chip->limits.processors = 1;
  chip->limits.workgroupBytes = chip->sharedPerProcessor = chip->sharedLimit;
  chip->threadsPerProcessor = kMaxBlockThreads;
  if (const mlir::norm::Chip *card = mlir::norm::findChip(name)) {
    chip->limits.processors = card->processors;
    chip->limits.workgroupBytes = card->workgroupBytesPerBlock;
    chip->sharedPerProcessor = card->workgroupBytesPerProcessor;
    chip->threadsPerProcessor = card->threadsPerProcessor;
    chip->maxClusterSize = card->clusterSize;
  }

  if (options.processors)
    chip->limits.processors = *options.processors;
  if (std::optional<uint32_t> bytes = options.workgroupBytes) {
    if (*bytes > chip->limits.workgroupBytes)
      return runtime::Error{"cannot pose as a card with " +
                            std::to_string(*bytes) +
                            " bytes of workgroup memory: " + name + " has " +
                            std::to_string(chip->limits.workgroupBytes)};
    chip->sharedPerProcessor -= chip->limits.workgroupBytes - *bytes;
    chip->limits.workgroupBytes = *bytes;
  }
  return chip;
}
