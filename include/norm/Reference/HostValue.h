//===- HostValue.h - A tensor or a scalar in host memory --------*- C++ -*-===//

#ifndef NORM_REFERENCE_HOSTVALUE_H
#define NORM_REFERENCE_HOSTVALUE_H

#include "norm/Runtime/Invocation.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace mlir::norm {

using normc::runtime::ElementType;
using normc::runtime::ValueType;

/// Null for an integer type.
const llvm::fltSemantics *getFloatSemantics(ElementType type);

bool isUnsigned(ElementType type);

unsigned getBitWidth(ElementType type);

/// The number that the low bytes of `bits` stand for.
double decodeElement(ElementType type, uint64_t bits);

/// The bits of the `type` nearest to `number`, with ties to even. `type` is a
/// floating-point type.
uint64_t encodeFloat(ElementType type, double number);

/// Elements, dense and row-major, as a device holds them.
class HostValue {
public:
  /// The elements start as zeros. Fails if they do not fit in memory.
  static normc::runtime::Result<HostValue> allocate(const ValueType &type);

  const ValueType &getType() const { return type; }
  char *getData() { return storage->getBufferStart(); }
  llvm::StringRef getBytes() const {
    return storage->MemoryBuffer::getBuffer();
  }
  size_t getNumElements() const { return getBytes().size() / width; }

  uint64_t getBits(size_t index) const;
  void setBits(size_t index, uint64_t bits);
  double getNumber(size_t index) const {
    return decodeElement(type.element, getBits(index));
  }

private:
  HostValue(const ValueType &type,
            std::unique_ptr<llvm::WritableMemoryBuffer> storage)
      : type(type), width(getByteWidth(type.element)),
        storage(std::move(storage)) {}

  ValueType type;
  size_t width;
  std::unique_ptr<llvm::WritableMemoryBuffer> storage;
};

} // namespace mlir::norm

#endif // NORM_REFERENCE_HOSTVALUE_H
