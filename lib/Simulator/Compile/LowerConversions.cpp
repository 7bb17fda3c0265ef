//===- LowerConversions.cpp - Conversions to fp8 and to integers ----------===//
//
// APFloat does the rounding, so this shares nothing with the compiler's own
// conversions in software.
//
//===----------------------------------------------------------------------===//

#include "Compile/Lowering.h"

#include "llvm/IR/InlineAsm.h"

#include <cmath>

using namespace llvm;
using namespace normc;
using namespace normc::sim;

//===----------------------------------------------------------------------===//
// fp8
//===----------------------------------------------------------------------===//

static uint32_t encodeHook(APFloat::Semantics format, double number,
                           uint32_t saturates) {
  const fltSemantics &semantics = APFloat::EnumToSemantics(format);
  double largest = APFloat::getLargest(semantics).convertToDouble();
  APFloat value(saturates ? std::clamp(number, -largest, largest) : number);
  bool losesInfo = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

static double decodeHook(APFloat::Semantics format, uint32_t bits) {
  return APFloat(APFloat::EnumToSemantics(format), APInt(8, bits & 0xFF))
      .convertToDouble();
}

/// Gives the two codes in the low half of an i32.
static Value *encodePair(APFloat::Semantics format, Value *low, Value *high,
                         bool saturates, Emitter &emitter) {
  auto encode = [&](Value *number) {
    return emitter.callPure(encodeHook, emitter.getInt32(format),
                            emitter.CreateFPExt(number, emitter.getDoubleTy()),
                            emitter.getInt32(saturates));
  };
  Value *first = encode(low);
  return emitter.CreateOr(first, emitter.CreateShl(encode(high), 8));
}

static Value *decodePair(APFloat::Semantics format, Value *codes, Type *type,
                         Emitter &emitter) {
  Value *result = PoisonValue::get(type);
  for (uint64_t index : {0, 1}) {
    Value *number = emitter.callPure(decodeHook, emitter.getInt32(format),
                                     emitter.CreateLShr(codes, 8 * index));
    result = emitter.CreateInsertElement(
        result, emitter.CreateFPTrunc(number, type->getScalarType()), index);
  }
  return result;
}

static Value *lowerNVIDIAFloat8(StringRef name, CallInst &call,
                                Emitter &emitter) {
  bool encodes = name.consume_front("ff.to.");
  if (!name.consume_back(encodes ? ".rn" : ".to.f16x2.rn") ||
      !is_contained({"e4m3x2", "e5m2x2"}, name))
    return nullptr;
  auto format =
      name == "e4m3x2" ? APFloat::S_Float8E4M3FN : APFloat::S_Float8E5M2;
  if (!encodes)
    return decodePair(format, call.getArgOperand(0), call.getType(), emitter);
  return emitter.CreateTrunc(encodePair(format, call.getArgOperand(1),
                                        call.getArgOperand(0),
                                        /*saturates=*/true, emitter),
                             call.getType());
}

static Value *lowerAMDFloat8(StringRef name, CallInst &call, Emitter &emitter) {
  if (!name.consume_front("cvt.pk."))
    return nullptr;
  bool encodes = name.consume_back(".f32");
  if ((!encodes && !name.consume_front("f32.")) ||
      !is_contained({"fp8", "bf8"}, name))
    return nullptr;
  auto format = name == "fp8" ? APFloat::S_Float8E4M3FN : APFloat::S_Float8E5M2;
  if (emitter.getChip().float8 == Float8::FNUZ)
    format =
        name == "fp8" ? APFloat::S_Float8E4M3FNUZ : APFloat::S_Float8E5M2FNUZ;

  // The last operand picks a half of the word.
  bool isHigh =
      cast<ConstantInt>(call.getArgOperand(call.arg_size() - 1))->isOne();
  uint32_t shift = isHigh ? 16 : 0;
  if (!encodes)
    return decodePair(format, emitter.CreateLShr(call.getArgOperand(0), shift),
                      call.getType(), emitter);
  Value *pair = encodePair(format, call.getArgOperand(0), call.getArgOperand(1),
                           /*saturates=*/false, emitter);
  Value *kept = emitter.CreateAnd(call.getArgOperand(2), ~(0xFFFFU << shift));
  return emitter.CreateOr(kept, emitter.CreateShl(pair, shift));
}

//===----------------------------------------------------------------------===//
// Integers and bytes
//===----------------------------------------------------------------------===//

static Value *lowerToInteger(StringRef name, CallInst &call, Emitter &emitter) {
  auto [operation, mode] = name.split('.');
  if (!is_contained({"f2i", "f2ui"}, operation) ||
      !is_contained({"rn", "rz"}, mode))
    return nullptr;
  Value *number = call.getArgOperand(0);
  if (mode == "rn")
    number = emitter.CreateUnaryIntrinsic(Intrinsic::roundeven, number);
  return emitter.CreateIntrinsic(call.getType(),
                                 operation == "f2i" ? Intrinsic::fptosi_sat
                                                    : Intrinsic::fptoui_sat,
                                 number);
}

static uint32_t insertByte(double number, uint32_t place, uint32_t old) {
  uint32_t byte = std::lrint(std::fmin(std::fmax(number, 0), 255));
  uint32_t shift = 8 * (place % 4);
  return (old & ~(0xFFU << shift)) | (byte << shift);
}

static uint32_t selectBytes(uint32_t high, uint32_t low, uint32_t selectors) {
  uint64_t bytes = Make_64(high, low);
  uint32_t result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    uint32_t selector = (selectors >> shift) & 0xFF;
    // From 8 on are the signs of the odd bytes, then zeros, then ones.
    uint32_t byte = selector < 8 ? bytes >> (8 * selector)
                    : selector < 12
                        ? -((bytes >> (16 * (selector - 7) - 1)) & 1)
                        : -uint32_t{selector > 12};
    result |= (byte & 0xFF) << shift;
  }
  return result;
}

Value *sim::lowerConversion(StringRef name, CallInst &call, Emitter &emitter) {
  bool isAMD = emitter.getChip().vendor == Vendor::AMD;
  if (emitter.getChip().float8 != Float8::None)
    if (Value *value =
            (isAMD ? lowerAMDFloat8 : lowerNVIDIAFloat8)(name, call, emitter))
      return value;
  if (!isAMD)
    return lowerToInteger(name, call, emitter);
  if (name == "cvt.pk.u8.f32")
    return emitter.callPure(
        insertByte,
        emitter.CreateFPExt(call.getArgOperand(0), emitter.getDoubleTy()),
        call.getArgOperand(1), call.getArgOperand(2));
  if (name == "perm")
    return emitter.callPure(selectBytes, call.getArgOperand(0),
                            call.getArgOperand(1), call.getArgOperand(2));
  return nullptr;
}

Value *sim::lowerPackingAssembly(CallInst &call, Emitter &emitter) {
  StringRef text = cast<InlineAsm>(call.getCalledOperand())->getAsmString();
  auto isWord = [](Value *value) { return value->getType()->isIntegerTy(32); };
  if (emitter.getChip().vendor != Vendor::NVIDIA ||
      !text.consume_front("cvt.pack.sat.") || !isWord(&call) ||
      !all_of(call.args(), isWord))
    return nullptr;
  bool isSigned = text.consume_front("s");
  if (!isSigned && !text.consume_front("u"))
    return nullptr;
  bool isByte = text == "8.s32.b32 $0, $1, $2, $3;";
  if ((!isByte && text != "16.s32 $0, $1, $2;") ||
      call.arg_size() != (isByte ? 3 : 2))
    return nullptr;

  unsigned bits = isByte ? 8 : 16;
  Value *lowest = emitter.getInt32(isSigned ? minIntN(bits) : 0);
  Value *highest = emitter.getInt32(isSigned ? maxIntN(bits) : maxUIntN(bits));
  Value *result = isByte ? call.getArgOperand(2) : emitter.getInt32(0);
  for (unsigned operand : {0, 1}) {
    Value *bounded = emitter.CreateBinaryIntrinsic(
        Intrinsic::smin, highest,
        emitter.CreateBinaryIntrinsic(Intrinsic::smax, lowest,
                                      call.getArgOperand(operand)));
    Value *field = emitter.CreateAnd(bounded, maxUIntN(bits));
    result = emitter.CreateOr(emitter.CreateShl(result, bits), field);
  }
  return result;
}
