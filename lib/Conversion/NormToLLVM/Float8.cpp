//===- Float8.cpp - Conversions to and from fp8 ---------------------------===//
//
// LLVM has no fp8, and a chip has instructions for at most two of the four
// types. Codes are worked on in words of four.
//
// `arith.truncf` rounds to nearest even. What overflows becomes an infinity in
// f8E5M2, and NaN in the others. After a clamp to the type's range, it is a
// saturating conversion, which is the only kind that NVIDIA has.
//
//===----------------------------------------------------------------------===//

#include "Conversions.h"
#include "MathBuilder.h"

#include <climits>
#include <cmath>

using namespace mlir;
using namespace mlir::norm;
using Predicate = MathBuilder::Predicate;

constexpr uint32_t kSignBit = 0x80, kEachByte = 0x01010101;

bool mlir::norm::isFloat8(Type type) {
  return isa<Float8E4M3FNType, Float8E4M3FNUZType, Float8E5M2Type,
             Float8E5M2FNUZType>(getElementTypeOrSelf(type));
}

namespace {
struct Format {
  explicit Format(Type type)
      : semantics(
            cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics()),
        fractionBits(static_cast<int>(APFloat::semanticsPrecision(semantics)) -
                     1),
        minExponent(APFloat::semanticsMinExponent(semantics)),
        largest(APFloat::getLargest(semantics).convertToDouble()),
        step(std::ldexp(1.0, std::ilogb(largest) - fractionBits)),
        hasInfinity(APFloat::semanticsHasInf(semantics)),
        isFNUZ(APFloat(semantics, APInt(CHAR_BIT, kSignBit)).isNaN()) {}

  bool isNativeTo(const Chip &chip) const {
    if (isFNUZ)
      return chip.name == "gfx942";
    return !llvm::is_contained(
        {"sm_80", "sm_86", "gfx90a", "gfx942", "gfx1100"}, chip.name);
  }
  StringRef getName(Vendor vendor) const {
    if (vendor == Vendor::AMD)
      return fractionBits == 3 ? "fp8" : "bf8";
    return fractionBits == 3 ? "e4m3x2" : "e5m2x2";
  }

  const llvm::fltSemantics &semantics;
  int fractionBits, minExponent;
  /// The largest finite number, and the distance to the one below it.
  double largest, step;
  bool hasInfinity;
  /// The code that would be -0 is the only NaN.
  bool isFNUZ;
};
} // namespace

static Value getFlag(MathBuilder &builder, bool flag) {
  return arith::ConstantOp::create(builder, builder.getBoolAttr(flag));
}

//===----------------------------------------------------------------------===//
// From fp8
//===----------------------------------------------------------------------===//

static Value decodeInHardware(MathBuilder &builder, const Format &format,
                              Value codes) {
  StringRef name = format.getName(builder.getChip().vendor);
  Type pairType = VectorType::get(2, builder.getF32Type());
  auto decodePair = [&](Value word, bool isHigh) -> Value {
    if (builder.isAMD())
      return builder.call("llvm.amdgcn.cvt.pk.f32." + name, pairType,
                          {word, getFlag(builder, isHigh)});
    if (isHigh)
      word = arith::ShRUIOp::create(builder, word, builder.word(16));
    Value pair = arith::TruncIOp::create(builder, builder.getI16Type(), word);
    pair = builder.call("llvm.nvvm." + name + ".to.f16x2.rn",
                        withElements(pairType, builder.getF16Type()), pair);
    return arith::ExtFOp::create(builder, pairType, pair);
  };
  SmallVector<Value> elements;
  for (Value word : builder.toWords(codes))
    for (bool isHigh : {false, true})
      elements.append(builder.getElements(decodePair(word, isHigh)));
  return builder.joinElements(
      withElements(codes.getType(), builder.getF32Type()), elements);
}

/// f8E5M2 is the high byte of an f16.
static Value decodeAsHalves(MathBuilder &builder, Value codes) {
  SmallVector<Value> halves;
  for (Value word : builder.toWords(codes))
    for (uint16_t selector : {0x1404, 0x3424})
      halves.push_back(builder.permute(word, builder.word(0), selector));
  return builder.fromWords(withElements(codes.getType(), builder.getF16Type()),
                           halves);
}

/// Puts the fields in those of an f32, where subnormals stay subnormal, and
/// then makes up for the bias.
static Value decodeInSoftware(MathBuilder &builder, const Format &format,
                              Value codes) {
  int shift = builder.getFractionBits() - format.fractionBits;
  Value bits = arith::ExtSIOp::create(
      builder, withElements(codes.getType(), builder.getI32Type()),
      arith::BitcastOp::create(
          builder, withElements(codes.getType(), builder.getI8Type()), codes));
  bits = builder.withInteger<arith::AndIOp>(
      builder.withInteger<arith::ShLIOp>(bits, shift),
      INT32_MIN | (int64_t{kSignBit - 1} << shift));
  Value number =
      builder.mul(builder.fromBits(bits),
                  std::ldexp(1.0, format.minExponent + builder.getBias() - 1));
  Value isNaN = format.isFNUZ
                    ? arith::CmpIOp::create(builder, arith::CmpIPredicate::eq,
                                            bits, builder.integer(INT32_MIN))
                    : builder.compare(Predicate::OGT, builder.abs(number),
                                      format.largest);
  return builder.select(isNaN, kNaN, number);
}

static Value convertExactly(MathBuilder &builder, Value value, Type type) {
  auto getWidth = [](Type of) {
    return getElementTypeOrSelf(of).getIntOrFloatBitWidth();
  };
  if (value.getType() == type)
    return value;
  if (getWidth(value.getType()) == getWidth(type))
    value = arith::ExtFOp::create(
        builder, withElements(type, builder.getF32Type()), value);
  if (getWidth(value.getType()) < getWidth(type))
    return arith::ExtFOp::create(builder, type, value);
  return arith::TruncFOp::create(builder, type, value);
}

Value mlir::norm::extendFloat8(arith::ExtFOp op, const Chip &chip) {
  Format format(op.getIn().getType());
  MathBuilder builder(
      op, withElements(op.getType(), Float32Type::get(op.getContext())), chip);
  Value decoded =
      format.isNativeTo(chip) ? decodeInHardware(builder, format, op.getIn())
      : format.hasInfinity    ? decodeAsHalves(builder, op.getIn())
                              : decodeInSoftware(builder, format, op.getIn());
  return convertExactly(builder, decoded, op.getType());
}

//===----------------------------------------------------------------------===//
// To fp8
//===----------------------------------------------------------------------===//

/// A tie goes to the even code, which is the largest in f8E4M3FN only.
static Value overflows(MathBuilder &builder, const Format &format, Value x) {
  bool isLargestEven = std::fmod(format.largest / format.step, 2) == 0;
  return builder.compare(isLargestEven ? Predicate::OGT : Predicate::OGE,
                         builder.abs(x), format.largest + (format.step / 2));
}

static SmallVector<Value> encodeOnNVIDIA(MathBuilder &builder,
                                         const Format &format, Value x,
                                         bool saturates) {
  if (!saturates && !format.hasInfinity)
    x = builder.select(overflows(builder, format, x), kNaN, x);
  SmallVector<Value> elements = builder.getElements(x), pairs;
  for (size_t index = 0; index < elements.size(); index += 2) {
    Value high = elements[std::min(index + 1, elements.size() - 1)];
    pairs.push_back(builder.call(
        "llvm.nvvm.ff.to." + format.getName(Vendor::NVIDIA) + ".rn",
        builder.getI16Type(), {high, elements[index]}));
  }
  SmallVector<Value> words = builder.toWords(builder.joinElements(
      VectorType::get(static_cast<int64_t>(pairs.size()), builder.getI16Type()),
      pairs));
  if (saturates || !format.hasInfinity)
    return words;

  // The code after the largest is infinity.
  Value carries = arith::ExtUIOp::create(
      builder, withElements(x.getType(), builder.getI32Type()),
      overflows(builder, format, x));
  for (auto [word, carry] :
       llvm::zip_equal(words, builder.pack(builder.getElements(carries), 1)))
    word = arith::AddIOp::create(builder, word, carry);
  return words;
}

/// The instruction is given only what is in range, or is not finite.
static SmallVector<Value> encodeOnAMD(MathBuilder &builder,
                                      const Format &format, Value x,
                                      bool saturates) {
  Value bounded = builder.within(x, -format.largest, format.largest);
  if (!saturates) {
    Value beyond =
        format.hasInfinity ? builder.copySign(kInfinity, x) : builder.get(kNaN);
    bounded = builder.select(overflows(builder, format, x), beyond, bounded);
  }
  SmallVector<Value> elements = builder.getElements(bounded), words;
  for (size_t index = 0; index < elements.size(); index += 2) {
    bool isHigh = index % kWordBytes != 0;
    Value old = isHigh ? words.pop_back_val() : builder.word(0);
    Value second = elements[std::min(index + 1, elements.size() - 1)];
    words.push_back(builder.call(
        "llvm.amdgcn.cvt.pk." + format.getName(Vendor::AMD) + ".f32",
        builder.getI32Type(),
        {elements[index], second, old, getFlag(builder, isHigh)}));
  }
  return words;
}

/// The magnitude that has the code of `x`, if codes went on past the largest.
static Value boundMagnitude(MathBuilder &builder, const Format &format, Value x,
                            bool saturates) {
  Value size = builder.abs(x);
  double beyond = format.largest + format.step;
  if (saturates || format.hasInfinity)
    size = builder.atMost(size, saturates ? format.largest : beyond);
  return builder.min(size, format.hasInfinity ? 1.5 * beyond : beyond);
}

/// Adds to each magnitude a number so large that the sum is rounded at the last
/// place of fp8. The low bits of the sum then count steps, and its exponent
/// says how large they are.
static SmallVector<Value> encodeInSoftware(MathBuilder &builder,
                                           const Format &format, Value x,
                                           bool saturates) {
  int fractionBits = builder.getFractionBits();
  int shift = fractionBits - format.fractionBits;
  Value size = boundMagnitude(builder, format, x, saturates);
  Value binade = builder.fromBits(builder.withInteger<arith::AndIOp>(
      builder.toBits(builder.max(size, std::ldexp(1.0, format.minExponent))),
      -(int64_t{1} << fractionBits)));
  // These steps cancel, in the low byte, the exponent of the smallest sum.
  auto steps = static_cast<uint8_t>(-(
      (builder.getBias() + format.minExponent + shift) << format.fractionBits));
  Value sum = builder.toBits(builder.fma(
      binade, std::ldexp(1 + std::ldexp(steps, -fractionBits), shift), size));
  Value codes = arith::AddIOp::create(
      builder, sum, builder.withInteger<arith::ShRUIOp>(sum, shift));

  Value signs = builder.toBits(x);
  if (!builder.isSingle()) {
    Type words = withElements(x.getType(), builder.getI32Type());
    codes = arith::TruncIOp::create(builder, words, codes);
    signs = arith::TruncIOp::create(
        builder, words, builder.withInteger<arith::ShRUIOp>(signs, 32));
  }
  SmallVector<Value> words = builder.pack(builder.getElements(codes), 1);
  for (auto [word, sign] : llvm::zip_equal(
           words, builder.pack(builder.getElements(signs), 1, /*first=*/3))) {
    Value mask = builder.word(kSignBit * kEachByte);
    // Zero takes no sign. Any other code carries into the top bit of its byte.
    if (format.isFNUZ)
      mask = arith::AndIOp::create(
          builder, mask,
          arith::AddIOp::create(builder, word,
                                builder.word((kSignBit - 1) * kEachByte)));
    word = arith::OrIOp::create(builder, word,
                                arith::AndIOp::create(builder, sign, mask));
  }
  return words;
}

Value mlir::norm::truncateToFloat8(arith::TruncFOp op, const Chip &chip) {
  Format format(op.getType());
  Clamp clamp = matchClamp(op.getIn(), -format.largest, format.largest);
  bool saturates = clamp.source != nullptr;
  Value x = saturates && std::isnan(clamp.forNaN) ? clamp.source : op.getIn();
  Type type = x.getType();
  if (!getElementTypeOrSelf(type).isF64())
    type = withElements(type, Float32Type::get(op.getContext()));
  MathBuilder builder(op, type, chip);
  x = convertExactly(builder, x, type);

  // From f64, the hardware would round twice.
  auto *encode = !format.isNativeTo(chip) || !builder.isSingle()
                     ? encodeInSoftware
                 : builder.isAMD() ? encodeOnAMD
                                   : encodeOnNVIDIA;
  return builder.fromWords(op.getType(), encode(builder, format, x, saturates));
}
