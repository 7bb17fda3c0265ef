//===- LowerCacheControl.cpp - NVIDIA's hinted loads and async copies -----===//

#include "Compile/Lowering.h"
#include "Execute/Thread.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace normc;
using namespace normc::sim;

static constexpr unsigned kGlobalAddressSpace = 1;
static constexpr unsigned kWords = 4;

static bool isHintedLoad(const CallInst &call) {
  const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
  if (!assembly)
    return false;
  StringRef text = assembly->getAsmString();
  if (!text.consume_front("ld.global"))
    return false;
  text.consume_front(".nc");
  StringRef constraints = assembly->getConstraintString();
  constraints.consume_back(",~{memory}");
  if (text != ".L1::no_allocate.v4.b32 {$0, $1, $2, $3}, [$4];" ||
      constraints != "=r,=r,=r,=r,l")
    return false;
  // The verifier has matched the constraints in number, but not in type.
  return call.getArgOperand(0)->getType()->isIntOrPtrTy() &&
         all_of(call.getType()->subtypes(),
                [](Type *type) { return type->isIntegerTy(32); });
}

void sim::removeCacheHints(Function &source) {
  for (Instruction *instruction : listInstructions(source)) {
    auto *call = dyn_cast<CallInst>(instruction);
    if (!call || !isHintedLoad(*call))
      continue;
    IRBuilder<> builder(call);
    Value *address = call->getArgOperand(0);
    Type *global = builder.getPtrTy(kGlobalAddressSpace);
    Value *words = builder.CreateAlignedLoad(
        FixedVectorType::get(builder.getInt32Ty(), kWords),
        address->getType()->isPointerTy()
            ? builder.CreateAddrSpaceCast(address, global)
            : builder.CreateIntToPtr(address, global),
        Align(16));
    Value *result = PoisonValue::get(call->getType());
    for (unsigned index = 0; index < kWords; ++index)
      result = builder.CreateInsertValue(
          result, builder.CreateExtractElement(words, index), index);
    call->replaceAllUsesWith(result);
    call->eraseFromParent();
  }
}

static void copyHook(Thread &thread, const Site &site, uint64_t address,
                     uint32_t bytes, const void *source, uint32_t sourceBytes) {
  if (sourceBytes > bytes)
    thread.trap(site, "asynchronous copy of " + utostr(bytes) +
                          " bytes from a source of " + utostr(sourceBytes));
  thread.startCopy(site, address, bytes, source, sourceBytes);
}

static void commitHook(Thread &thread, const Site &site) {
  thread.commitCopies();
}

static void waitForCopiesHook(Thread &thread, const Site &site,
                              uint32_t groups) {
  thread.waitForCopies(groups);
}

Value *sim::lowerAsyncCopy(StringRef name, CallInst &call, Emitter &emitter) {
  if (is_contained({"commit.group", "wait.group", "wait.all"}, name)) {
    emitter.addSite("cp.async." + name);
    if (name != "wait.group")
      emitter.callHook(commitHook);
    if (name != "commit.group")
      emitter.callHook(waitForCopiesHook, name == "wait.all"
                                              ? emitter.getInt32(0)
                                              : call.getArgOperand(0));
    return &call;
  }

  unsigned size = 0;
  if (!(name.consume_front("ca.shared.global.") ||
        name.consume_front("cg.shared.global.")) ||
      name.consumeInteger(10, size))
    return nullptr;
  Value *bytes = emitter.getInt32(size);
  Value *sourceBytes = name == ".s" ? call.getArgOperand(2) : bytes;
  Value *source = translate(emitter, call.getArgOperand(1), sourceBytes,
                            Align(size), AccessKind::Read);
  Value *destination = call.getArgOperand(0);
  addAccessSite(emitter, destination, bytes, Align(size), AccessKind::Write);
  emitter.getKernel().sites.back().name = "asynchronous copy";
  return emitter.callHook(
      copyHook, emitter.CreatePtrToInt(destination, emitter.getInt64Ty()),
      bytes, source, sourceBytes);
}
