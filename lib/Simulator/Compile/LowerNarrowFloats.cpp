//===- LowerNarrowFloats.cpp - Compute f16 and bf16 in software -----------===//
//
// Hosts disagree on these types: some lack the library routines, and some
// flush bf16 subnormals. So values are carried as i16, and an operation widens
// them to f64 and rounds its result once.
//
//===----------------------------------------------------------------------===//

#include "Compile/Lowering.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"

#include <cmath>

using namespace llvm;
using namespace normc;
using namespace normc::sim;

namespace {

/// A 16-bit IEEE format. APFloat would do, at many times the cost.
template <int FractionBits>
struct Format {
  static constexpr uint32_t kSign = 0x8000;
  static constexpr uint32_t kSmallestNormal = 1U << FractionBits;
  static constexpr uint32_t kInfinity = kSign - kSmallestNormal;
  static constexpr int kBias = (1 << (14 - FractionBits)) - 1;
  static constexpr int kDoubleBias = 1023;
  static constexpr int kDoubleFractionBits = 52;

  /// 2^exponent.
  static double power(int exponent) {
    return bit_cast<double>(static_cast<uint64_t>(exponent + kDoubleBias)
                            << kDoubleFractionBits);
  }

  static double widen(uint32_t bits) {
    uint32_t magnitude = bits & (kSign - 1);
    double value = magnitude == kInfinity ? INFINITY : NAN;
    if (magnitude < kInfinity) {
      int binade = std::max<int>(magnitude >> FractionBits, 1);
      uint32_t steps = magnitude - ((binade - 1) << FractionBits);
      value = steps * power(binade - kBias - FractionBits);
    }
    return std::copysign(value, 1 - static_cast<int>(bits >> 15 << 1));
  }

  static uint32_t narrow(double value) {
    uint32_t sign = std::signbit(value) ? kSign : 0;
    if (std::isnan(value))
      return sign | kInfinity | (kSmallestNormal >> 1);
    double magnitude = std::min(std::fabs(value), power(kBias + 1));
    int exponent = std::max(
        static_cast<int>(bit_cast<uint64_t>(magnitude) >> kDoubleFractionBits) -
            kDoubleBias,
        1 - kBias);
    // Rounds to nearest even. A carry moves on into the exponent's bits.
    uint32_t steps = std::lrint(magnitude * power(FractionBits - exponent));
    return sign | (((exponent + kBias - 1) << FractionBits) + steps);
  }
};

using Half = Format<10>;
using BFloat = Format<7>;

} // namespace

static bool isNarrow(const Value *value) {
  return value->getType()->getScalarType()->is16bitFPTy();
}

static void replace(Instruction &instruction, Value *replacement) {
  instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

/// Spells out sums and products of vectors, which round at every step.
static void expandReduction(IntrinsicInst &call) {
  Intrinsic::ID id = call.getIntrinsicID();
  if (id != Intrinsic::vector_reduce_fadd &&
      id != Intrinsic::vector_reduce_fmul)
    return;
  IRBuilder<> builder(&call);
  Value *result = call.getArgOperand(0);
  Value *vector = call.getArgOperand(1);
  uint64_t size = cast<FixedVectorType>(vector->getType())->getNumElements();
  for (uint64_t index = 0; index < size; ++index)
    result = builder.CreateBinOp(
        id == Intrinsic::vector_reduce_fadd ? Instruction::FAdd
                                            : Instruction::FMul,
        result, builder.CreateExtractElement(vector, index));
  replace(call, result);
}

/// Whether `instruction` computes with narrow floats, rather than moving or
/// converting them.
static bool isNarrowArithmetic(const Instruction &instruction) {
  return isa<UnaryOperator, BinaryOperator, FCmpInst, CallInst, FPToSIInst,
             FPToUIInst, SIToFPInst, UIToFPInst>(instruction) &&
         (isNarrow(&instruction) || any_of(instruction.operands(), isNarrow));
}

static void widenArithmetic(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  auto getWideType = [&](Value *value) {
    Type *type = value->getType();
    return isNarrow(value) ? type->getWithNewType(builder.getDoubleTy()) : type;
  };
  auto *call = dyn_cast<CallInst>(&instruction);
  SmallVector<Value *> operands;
  for (Value *operand : call ? call->args() : instruction.operands())
    operands.push_back(builder.CreateFPExt(operand, getWideType(operand)));

  Value *result = nullptr;
  if (call) {
    if (call->getIntrinsicID() == Intrinsic::is_fpclass) {
      // Scale, so that what was subnormal still is.
      Type *type = call->getArgOperand(0)->getType()->getScalarType();
      int shift = APFloat::semanticsMinExponent(APFloat::IEEEdouble()) -
                  APFloat::semanticsMinExponent(type->getFltSemantics());
      operands[0] = builder.CreateFMul(
          operands[0],
          ConstantFP::get(operands[0]->getType(), std::ldexp(1.0, shift)));
    }
    result = builder.CreateIntrinsic(getWideType(call), call->getIntrinsicID(),
                                     operands);
  } else {
    Instruction *copy = instruction.clone();
    copy->mutateType(getWideType(copy));
    for (auto [index, operand] : enumerate(operands))
      copy->setOperand(index, operand);
    result = builder.Insert(copy);
  }
  replace(instruction, builder.CreateFPTrunc(result, instruction.getType()));
}

static void lowerFloatCast(Instruction &conversion, Kernel &kernel) {
  Emitter emitter(conversion, kernel);
  Value *value = conversion.getOperand(0);
  Type *type = conversion.getType();
  if (isNarrow(value)) {
    Value *wide = emitter.callPure(
        value->getType()->isHalfTy() ? Half::widen : BFloat::widen,
        emitter.CreateBitCast(value, emitter.getInt16Ty()));
    replace(conversion, emitter.CreateFPCast(wide, type));
  } else if (isNarrow(&conversion)) {
    Value *bits =
        emitter.callPure(type->isHalfTy() ? Half::narrow : BFloat::narrow,
                         emitter.CreateFPCast(value, emitter.getDoubleTy()));
    replace(conversion,
            emitter.CreateBitCast(
                emitter.CreateTrunc(bits, emitter.getInt16Ty()), type));
  }
}

/// Only instructions that move bits are left, and those take any type.
static void retypeAsIntegers(Instruction &instruction) {
  auto getIntegerType = [](Value *value) {
    return value->getType()->getWithNewType(
        Type::getInt16Ty(value->getContext()));
  };
  for (Use &operand : instruction.operands())
    if (auto *constant = dyn_cast<Constant>(operand);
        constant && isNarrow(constant))
      operand.set(ConstantExpr::getBitCast(constant, getIntegerType(constant)));
  if (isNarrow(&instruction))
    instruction.mutateType(getIntegerType(&instruction));
}

void sim::lowerNarrowFloats(Function &entry, Kernel &kernel) {
  for (Instruction *instruction : listInstructions(entry))
    if (auto *call = dyn_cast<IntrinsicInst>(instruction))
      expandReduction(*call);
  for (Instruction *instruction : listInstructions(entry))
    if (isNarrowArithmetic(*instruction))
      widenArithmetic(*instruction);

  // The conversion hooks take scalars.
  ScalarizerPassOptions options;
  options.ScalarizeLoadStore = true;
  legacy::FunctionPassManager passes(entry.getParent());
  passes.add(createScalarizerPass(options));
  passes.run(entry);

  for (Instruction *instruction : listInstructions(entry))
    if (isa<FPExtInst, FPTruncInst>(instruction))
      lowerFloatCast(*instruction, kernel);
  for (Instruction *instruction : listInstructions(entry))
    retypeAsIntegers(*instruction);
}
