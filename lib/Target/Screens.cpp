//===- Screens.cpp - Keep masked loads from waiting on each other ---------===//

#include "Screens.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

// An unknown function would cost AMD's kernels the attributes that spare them
// their hidden arguments. This intrinsic takes only floats.
constexpr Intrinsic::ID kScreen = Intrinsic::arithmetic_fence;

/// Null if there is none.
static Type *getFloatsOfSameSize(Type *type) {
  if (type->isFloatingPointTy())
    return type;
  constexpr unsigned kFloatBits = 32;
  uint64_t bits = type->getPrimitiveSizeInBits();
  if (bits == 0 || bits % kFloatBits != 0)
    return nullptr;
  return FixedVectorType::get(Type::getFloatTy(type->getContext()),
                              bits / kFloatBits);
}

void mlir::norm::addScreens(Module &module) {
  SmallVector<PHINode *> joins;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *phi = dyn_cast<PHINode>(&instruction);
          phi && any_of(phi->incoming_values(), IsaPred<LoadInst>))
        joins.push_back(phi);

  for (PHINode *phi : joins) {
    Type *floats = getFloatsOfSameSize(phi->getType());
    if (!floats)
      continue;
    SmallVector<Use *> uses = to_vector(make_pointer_range(phi->uses()));
    IRBuilder<> builder(phi->getParent(),
                        phi->getParent()->getFirstInsertionPt());
    Value *screened =
        builder.CreateBitCast(builder.CreateUnaryIntrinsic(
                                  kScreen, builder.CreateBitCast(phi, floats)),
                              phi->getType());
    for (Use *use : uses)
      use->set(screened);
  }
}

// The AMD backend can fail on a screen.
void mlir::norm::removeScreens(Module &module) {
  for (Function &function : make_early_inc_range(module)) {
    if (function.getIntrinsicID() != kScreen)
      continue;
    for (User *call : make_early_inc_range(function.users())) {
      call->replaceAllUsesWith(call->getOperand(0));
      cast<Instruction>(call)->eraseFromParent();
    }
    function.eraseFromParent();
  }
}
