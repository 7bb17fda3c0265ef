//===- Bytecode.cpp - The version of the dialect in bytecode --------------===//
//
// Bytecode holds an op's properties by position, so a reader must know which of
// them the writer had:
//
//   1  Names no version.
//   2  Has `save_variance` and `ties_away`.
//
//===----------------------------------------------------------------------===//

#include "Bytecode.h"

#include "norm/Dialect/Norm/IR/Norm.h"

using namespace mlir;
using namespace mlir::norm;

static constexpr uint64_t kCurrentVersion = 2;

namespace {
struct NormVersion : DialectVersion {
  uint64_t number = 0;
};

struct NormBytecodeInterface : BytecodeDialectInterface {
  explicit NormBytecodeInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const final {
    writer.writeVarInt(kCurrentVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const final {
    auto version = std::make_unique<NormVersion>();
    if (failed(reader.readVarInt(version->number)))
      return nullptr;
    if (version->number <= kCurrentVersion)
      return version;
    reader.emitError() << "the file has version " << version->number
                       << " of the norm dialect, but this release reads up to "
                       << kCurrentVersion;
    return nullptr;
  }
};
} // namespace

uint64_t mlir::norm::getDialectVersion(DialectBytecodeReader &reader) {
  FailureOr<const DialectVersion *> version =
      reader.getDialectVersion<NormDialect>();
  return failed(version) ? 1
                         : static_cast<const NormVersion *>(*version)->number;
}

void NormDialect::registerBytecodeInterface() {
  addInterfaces<NormBytecodeInterface>();
}
