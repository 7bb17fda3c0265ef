//===- Emitter.cpp - Build host code for a device instruction -------------===//

#include "Compile/Lowering.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace normc;
using namespace normc::sim;

static std::string getLocation(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  if (!location || location->getLine() == 0)
    return {};
  return (location->getFilename() + ":" + Twine(location->getLine()) + ":" +
          Twine(location->getColumn()))
      .str();
}

Emitter::Emitter(Instruction &original, Kernel &kernel)
    : IRBuilder(&original), original(original), kernel(kernel) {}

Site &Emitter::addSite(const Twine &name) {
  Site &site = kernel.sites.emplace_back();
  site.id = kernel.sites.size() - 1;
  site.name = name.str();
  site.location = getLocation(original);
  return site;
}

runtime::Error Emitter::fail(const Twine &message) const {
  return {message.str(), getLocation(original)};
}

Value *Emitter::getThread() const { return original.getFunction()->getArg(0); }

Value *Emitter::getSite() {
  return CreateIntToPtr(
      getInt64(reinterpret_cast<uintptr_t>(&kernel.sites.back())), getPtrTy());
}

Value *Emitter::getRegisterAddress(Register which, unsigned axis) {
  return CreateConstGEP1_32(getInt32Ty(), original.getFunction()->getArg(1),
                            static_cast<unsigned>(which) + axis);
}

Value *Emitter::readRegister(Register which, unsigned axis) {
  return CreateLoad(getInt32Ty(), getRegisterAddress(which, axis));
}

Value *Emitter::callAddress(uintptr_t address, Type *result,
                            ArrayRef<Type *> parameters,
                            ArrayRef<Value *> arguments) {
  SmallVector<Value *> operands;
  for (auto [type, argument] : zip_equal(parameters, arguments))
    operands.push_back(type->isIntegerTy() ? CreateZExtOrTrunc(argument, type)
                                           : argument);
  return CreateCall(FunctionType::get(result, parameters, /*isVarArg=*/false),
                    CreateIntToPtr(getInt64(address), getPtrTy()), operands);
}

Value *Emitter::mapWords(ArrayRef<Value *> values,
                         function_ref<Value *(ArrayRef<Value *>)> function) {
  Type *type = values.front()->getType();
  uint64_t bits = original.getDataLayout().getTypeSizeInBits(type);
  Type *exact = getIntNTy(bits);
  Type *padded = getIntNTy(alignTo(bits, 32));

  Value *result = nullptr;
  for (uint64_t shift = 0; shift < bits; shift += 32) {
    SmallVector<Value *, 2> words;
    for (Value *value : values) {
      Value *whole = CreateBitOrPointerCast(value, exact);
      words.push_back(CreateZExtOrTrunc(
          shift ? CreateLShr(whole, shift) : whole, getInt32Ty()));
    }
    Value *word = CreateZExt(function(words), padded);
    result = result ? CreateOr(result, CreateShl(word, shift)) : word;
  }
  return CreateBitOrPointerCast(CreateTrunc(result, exact), type);
}

Value *Emitter::flushSubnormals(Value *value) {
  Type *type = value->getType();
  APFloat limit =
      APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics());
  Value *isTiny =
      CreateAnd(CreateFCmpOLT(value, ConstantFP::get(type, limit)),
                CreateFCmpOGT(value, ConstantFP::get(type, -limit)));
  return CreateSelect(isTiny, CreateFMul(value, ConstantFP::getZero(type)),
                      value);
}

Value *Emitter::reciprocal(Value *value) {
  return CreateFDiv(ConstantFP::get(value->getType(), 1.0), value);
}

Value *Emitter::makePair(Value *first, Value *second) {
  Value *pair =
      PoisonValue::get(StructType::get(first->getType(), second->getType()));
  return CreateInsertValue(CreateInsertValue(pair, first, 0), second, 1);
}

std::vector<Instruction *> sim::listInstructions(Function &function) {
  std::vector<Instruction *> instructions;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &instruction : *block)
      instructions.push_back(&instruction);
  return instructions;
}
