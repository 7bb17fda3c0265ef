//===- HostValue.cpp - A tensor or a scalar in host memory ----------------===//

#include "norm/Reference/HostValue.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"

using namespace mlir::norm;
using llvm::APFloat;

const llvm::fltSemantics *mlir::norm::getFloatSemantics(ElementType type) {
  switch (type) {
  case ElementType::F16:
    return &APFloat::IEEEhalf();
  case ElementType::BF16:
    return &APFloat::BFloat();
  case ElementType::F32:
    return &APFloat::IEEEsingle();
  case ElementType::F64:
    return &APFloat::IEEEdouble();
  case ElementType::F8E4M3FN:
    return &APFloat::Float8E4M3FN();
  case ElementType::F8E5M2:
    return &APFloat::Float8E5M2();
  case ElementType::F8E4M3FNUZ:
    return &APFloat::Float8E4M3FNUZ();
  case ElementType::F8E5M2FNUZ:
    return &APFloat::Float8E5M2FNUZ();
  default:
    return nullptr;
  }
}

bool mlir::norm::isUnsigned(ElementType type) {
  return type == ElementType::I1 || type == ElementType::UI8 ||
         type == ElementType::UI16 || type == ElementType::UI32;
}

unsigned mlir::norm::getBitWidth(ElementType type) {
  return type == ElementType::I1 ? 1 : 8 * getByteWidth(type);
}

double mlir::norm::decodeElement(ElementType type, uint64_t bits) {
  unsigned width = getBitWidth(type);
  bits &= llvm::maskTrailingOnes<uint64_t>(width);
  // The host's own type is many times faster than APFloat.
  if (type == ElementType::F32)
    return llvm::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == ElementType::F64)
    return llvm::bit_cast<double>(bits);
  if (const llvm::fltSemantics *semantics = getFloatSemantics(type))
    return APFloat(*semantics, llvm::APInt(width, bits)).convertToDouble();
  if (isUnsigned(type))
    return static_cast<double>(bits);
  return static_cast<double>(llvm::SignExtend64(bits, width));
}

uint64_t mlir::norm::encodeFloat(ElementType type, double number) {
  if (type == ElementType::F32)
    return llvm::bit_cast<uint32_t>(static_cast<float>(number));
  APFloat value(number);
  bool losesInfo = false;
  value.convert(*getFloatSemantics(type), APFloat::rmNearestTiesToEven,
                &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

normc::runtime::Result<HostValue> HostValue::allocate(const ValueType &type) {
  std::optional<uint64_t> bytes = getByteSize(type);
  auto storage =
      bytes ? llvm::WritableMemoryBuffer::getNewMemBuffer(*bytes) : nullptr;
  if (storage)
    return HostValue(type, std::move(storage));
  return normc::runtime::Error{
      toString(type) + " needs " +
      (bytes ? std::to_string(*bytes) : "over 2^63") +
      " bytes, which is more memory than the host has"};
}

uint64_t HostValue::getBits(size_t index) const {
  uint64_t bits = 0;
  std::memcpy(&bits, getBytes().data() + index * width, width);
  return bits;
}

void HostValue::setBits(size_t index, uint64_t bits) {
  std::memcpy(getData() + index * width, &bits, width);
}
