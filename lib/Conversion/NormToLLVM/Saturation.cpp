//===- Saturation.cpp - Conversions that saturate -------------------------===//
//
// `arith` has no saturating conversion, so a body spells one as a clamp, a
// rounding and a plain conversion. This finds that chain again, for the
// instructions that do all of it at once.
//
//===----------------------------------------------------------------------===//

#include "Conversions.h"
#include "MathBuilder.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <climits>
#include <cmath>

using namespace mlir;
using namespace mlir::norm;

//===----------------------------------------------------------------------===//
// Matching
//===----------------------------------------------------------------------===//

static bool isExactly(Value value, double number) {
  APFloat constant(0.0);
  return matchPattern(value, m_ConstantFloat(&constant)) &&
         constant.convertToDouble() == number;
}

/// Null unless `condition` says that a value is NaN.
static Value getTestedForNaN(Value condition) {
  if (auto test = condition.getDefiningOp<math::IsNaNOp>())
    return test.getOperand();
  auto test = condition.getDefiningOp<arith::CmpFOp>();
  return test && test.getPredicate() == arith::CmpFPredicate::UNO &&
                 test.getLhs() == test.getRhs()
             ? test.getLhs()
             : Value();
}

Clamp mlir::norm::matchClamp(Value value, double low, double high) {
  bool hasLow = false, hasHigh = false;
  Clamp clamp;
  // From the result back, so the first step to meet a NaN is seen last.
  while (Operation *op = value.getDefiningOp()) {
    auto has = [&](unsigned operand, double number) {
      return isExactly(op->getOperand(operand), number);
    };
    if (isa<arith::MaximumFOp, arith::MaxNumFOp>(op) && has(1, low)) {
      hasLow = true;
      if (isa<arith::MaxNumFOp>(op))
        clamp.forNaN = low;
    } else if (isa<arith::MinimumFOp, arith::MinNumFOp>(op) && has(1, high)) {
      hasHigh = true;
      if (isa<arith::MinNumFOp>(op))
        clamp.forNaN = high;
    } else if (isa<math::ClampFOp>(op) && has(1, low) && has(2, high)) {
      hasLow = hasHigh = true;
    } else if (auto choice = dyn_cast<arith::SelectOp>(op);
               choice && has(1, 0) &&
               getTestedForNaN(choice.getCondition()) ==
                   choice.getFalseValue()) {
      clamp.forNaN = 0;
      value = choice.getFalseValue();
      continue;
    } else {
      break;
    }
    value = op->getOperand(0);
  }
  if (hasLow && hasHigh)
    clamp.source = value;
  return clamp;
}

namespace {
enum class Rounding : uint8_t { TowardZero, TiesToEven, TiesAway };

/// From `source` to integers, with 0 for a NaN.
struct Saturation {
  Value source;
  Rounding rounding = Rounding::TowardZero;
  Type type;
  unsigned bits = 0;
  bool isSigned = false;

  double getLowest() const { return isSigned ? -std::ldexp(1, bits - 1) : 0; }
  double getHighest() const { return std::ldexp(1, bits - isSigned) - 1; }
};
} // namespace

static Value stripRounding(Value value, Rounding &rounding) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<math::RoundEvenOp, math::RoundOp>(op))
    return value;
  rounding = isa<math::RoundOp>(op) ? Rounding::TiesAway : Rounding::TiesToEven;
  return op->getOperand(0);
}

/// No f32 is the largest integer of 32 bits. So the clamp stops at `ceiling`,
/// and `choice` must give that integer for any larger `source`.
static bool mendsLargest(arith::SelectOp choice, const Saturation &to,
                         Value source, double ceiling) {
  auto test = choice.getCondition().getDefiningOp<arith::CmpFOp>();
  APInt largest;
  return test && test.getPredicate() == arith::CmpFPredicate::OGT &&
         test.getLhs() == source && isExactly(test.getRhs(), ceiling) &&
         matchPattern(choice.getTrueValue(), m_ConstantInt(&largest)) &&
         (to.isSigned ? largest.isMaxSignedValue() : largest.isMaxValue());
}

static std::optional<Saturation> matchSaturation(Operation *op) {
  auto choice = dyn_cast<arith::SelectOp>(op);
  if (choice)
    op = choice.getFalseValue().getDefiningOp();
  if (!isa_and_nonnull<arith::FPToSIOp, arith::FPToUIOp>(op) ||
      !getElementTypeOrSelf(op->getOperand(0)).isF32())
    return std::nullopt;
  Saturation result;
  result.type = op->getResult(0).getType();
  result.bits = getElementTypeOrSelf(result.type).getIntOrFloatBitWidth();
  result.isSigned = isa<arith::FPToSIOp>(op);
  if (choice ? result.bits != 32 : result.bits != 8 && result.bits != 16)
    return std::nullopt;

  auto ceiling = static_cast<float>(result.getHighest());
  if (choice)
    ceiling = std::nextafter(ceiling, 0.0F);
  Clamp clamp = matchClamp(stripRounding(op->getOperand(0), result.rounding),
                           result.getLowest(), ceiling);
  if (choice && !mendsLargest(choice, result, clamp.source, ceiling))
    return std::nullopt;
  // To convert a NaN is undefined, so 0 will do for that too.
  if (!clamp.source || (clamp.forNaN != 0 && !std::isnan(clamp.forNaN)))
    return std::nullopt;
  result.source = result.rounding == Rounding::TowardZero
                      ? stripRounding(clamp.source, result.rounding)
                      : clamp.source;
  return result;
}

//===----------------------------------------------------------------------===//
// Lowering
//===----------------------------------------------------------------------===//

/// Saturates two integers, and puts them below the low half of `rest`, if they
/// are bytes. LLVM has no intrinsic for this instruction.
static Value packPair(MathBuilder &builder, const Saturation &to, Value low,
                      Value high, Value rest) {
  SmallVector<Value> operands = {high, low};
  bool isByte = to.bits == CHAR_BIT;
  if (isByte)
    operands.push_back(rest);
  std::string text =
      (Twine("cvt.pack.sat.") + (to.isSigned ? "s" : "u") + Twine(to.bits) +
       (isByte ? ".s32.b32 $0, $1, $2, $3;" : ".s32 $0, $1, $2;"))
          .str();
  return LLVM::InlineAsmOp::create(
             builder, builder.getI32Type(), operands, text,
             isByte ? "=r,r,r,r" : "=r,r,r", /*has_side_effects=*/false,
             /*is_align_stack=*/false, LLVM::TailCallKind::None,
             /*asm_dialect=*/nullptr, /*operand_attrs=*/nullptr)
      .getRes();
}

/// Every conversion to an integer saturates, and gives 0 for a NaN.
static SmallVector<Value> saturateOnNVIDIA(MathBuilder &builder,
                                           const Saturation &to) {
  Value x = to.rounding == Rounding::TiesAway ? builder.addHalf(to.source)
                                              : to.source;
  std::string name =
      to.isSigned || to.bits < 32 ? "llvm.nvvm.f2i" : "llvm.nvvm.f2ui";
  name += to.rounding == Rounding::TiesToEven ? ".rn" : ".rz";
  SmallVector<Value> integers =
      llvm::map_to_vector(builder.getElements(x), [&](Value element) {
        return builder.call(name, builder.getI32Type(), element);
      });
  if (to.bits == 32)
    return integers;

  SmallVector<Value> words;
  size_t perWord = 32 / to.bits;
  integers.resize(llvm::alignTo(integers.size(), 2), builder.word(0));
  for (size_t first = 0; first < integers.size(); first += perWord) {
    Value word = builder.word(0);
    for (size_t end = std::min(first + perWord, integers.size()); end > first;
         end -= 2)
      word = packPair(builder, to, integers[end - 2], integers[end - 1], word);
    words.push_back(word);
  }
  return words;
}

/// AMD's manuals do not say how this instruction rounds, so `x` is whole.
static SmallVector<Value> insertBytes(MathBuilder &builder, Value x) {
  SmallVector<Value> words;
  for (auto [index, element] : llvm::enumerate(builder.getElements(x))) {
    uint32_t place = index % sizeof(uint32_t);
    Value old = place == 0 ? builder.word(0) : words.pop_back_val();
    words.push_back(builder.call("llvm.amdgcn.cvt.pk.u8.f32",
                                 builder.getI32Type(),
                                 {element, builder.word(place), old}));
  }
  return words;
}

static SmallVector<Value> saturateOnAMD(MathBuilder &builder,
                                        const Saturation &to) {
  Value x = to.source;
  bool isEven = to.rounding == Rounding::TiesToEven;
  if (!isEven)
    x = builder.trunc(to.rounding == Rounding::TiesAway ? builder.addHalf(x)
                                                        : x);
  if (to.bits == CHAR_BIT && !to.isSigned)
    return insertBytes(builder,
                       isEven ? builder.call("llvm.roundeven", {x}) : x);

  x = builder.clamp(builder.select(builder.isNaN(x), 0.0, x), to.getLowest(),
                    to.getHighest());
  // This sum rounds to even, and its low bits are the integer.
  x = builder.add(x, 0x1.8p23);
  return builder.pack(builder.getElements(x), to.bits / CHAR_BIT);
}

Value mlir::norm::saturateToInteger(Operation *op, const Chip &chip) {
  std::optional<Saturation> to = matchSaturation(op);
  if (!to || (to->bits == 32 && chip.vendor == Vendor::AMD))
    return {};
  MathBuilder builder(op, to->source.getType(), chip);
  return builder.fromWords(to->type, builder.isAMD()
                                         ? saturateOnAMD(builder, *to)
                                         : saturateOnNVIDIA(builder, *to));
}
