//===- Retarget.cpp - Rewrite a device kernel for the host ----------------===//
//
// Expects: a verified kernel for NVPTX or AMDGPU.
// Ensures: one function that can neither crash the host nor reach its memory.
//
// Calls are known by name or refused: a guess at what one does could make a
// wrong kernel look right.
//
//===----------------------------------------------------------------------===//

#include "Compile/Retarget.h"

#include "Compile/Lowering.h"
#include "Execute/Thread.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace normc;
using namespace normc::sim;
using runtime::Status;

//===----------------------------------------------------------------------===//
// The function
//===----------------------------------------------------------------------===//

/// Reads an attribute such as "nvvm.maxntid"="64,4". Missing numbers are 1.
static std::optional<Dim3> readNumbers(const Function &source, StringRef name) {
  if (!source.hasFnAttribute(name))
    return std::nullopt;
  StringRef rest = source.getFnAttribute(name).getValueAsString();
  Dim3 numbers = {1, 1, 1};
  for (uint32_t &number : numbers) {
    rest.consumeInteger(10, number);
    rest = rest.ltrim(", ");
  }
  return numbers;
}

static void readLaunchBounds(const Function &source, Kernel &kernel) {
  if (kernel.chip.vendor == Vendor::NVIDIA) {
    if (std::optional<Dim3> most = readNumbers(source, "nvvm.maxntid"))
      kernel.maxThreads = uint64_t{(*most)[0]} * (*most)[1] * (*most)[2];
    kernel.requiredBlock = readNumbers(source, "nvvm.reqntid");
    kernel.requiredCluster = readNumbers(source, "nvvm.cluster_dim");
    return;
  }

  kernel.disclaimsGridBarrier =
      source.hasFnAttribute("amdgpu-no-multigrid-sync-arg");
  if (auto range = readNumbers(source, "amdgpu-flat-work-group-size")) {
    kernel.minThreads = (*range)[0];
    kernel.maxThreads = (*range)[1];
  }
  if (MDNode *node = source.getMetadata("reqd_work_group_size")) {
    Dim3 &block = kernel.requiredBlock.emplace(Dim3{1, 1, 1});
    for (auto [size, operand] : zip(block, node->operands()))
      if (auto *number = mdconst::dyn_extract_or_null<ConstantInt>(operand))
        size = number->getLimitedValue(UINT32_MAX);
  }
  if (source.getFnAttribute("target-features")
          .getValueAsString()
          .contains("+wavefrontsize64"))
    kernel.chip.subgroupSize = 64;
}

/// Afterwards a site is one place in the kernel, and the stack is one frame.
static Status inlineCalls(Function &source) {
  constexpr unsigned kMaxDepth = 16;
  for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
    bool changed = false;
    for (Instruction *instruction : listInstructions(source)) {
      auto *call = dyn_cast<CallInst>(instruction);
      Function *callee = call ? call->getCalledFunction() : nullptr;
      if (!callee || callee->isDeclaration())
        continue;
      InlineFunctionInfo info;
      if (!InlineFunction(*call, info).isSuccess())
        return runtime::Error{"cannot inline '" + callee->getName().str() +
                              "'"};
      changed = true;
    }
    if (!changed)
      return {};
  }
  return runtime::Error{"its calls recurse, or nest " +
                        std::to_string(kMaxDepth) + " deep"};
}

/// Moves the body of `source` into `entry`, which loads the arguments.
static Status moveBody(Function &source, Function &entry, Kernel &kernel) {
  entry.splice(entry.begin(), &source);
  IRBuilder<> builder(&entry.front().front());
  for (Argument &argument : source.args()) {
    Type *type = argument.getType();
    if (!(type->isIntOrPtrTy() || type->isFloatingPointTy()) ||
        argument.hasPointeeInMemoryValueAttr() ||
        entry.getDataLayout().getTypeStoreSize(type) > sizeof(uint64_t))
      return runtime::Error{"parameter " + std::to_string(argument.getArgNo()) +
                            " is neither a pointer nor a scalar"};
    kernel.parameterSizes.push_back(
        entry.getDataLayout().getTypeStoreSize(type));
    argument.replaceAllUsesWith(builder.CreateLoad(
        type, builder.CreateConstGEP1_32(builder.getInt64Ty(), entry.getArg(2),
                                         argument.getArgNo())));
  }
  return {};
}

/// Leaves `entry`, intrinsics, and the variables that `entry` uses.
static Status eraseUnused(Function &entry) {
  Module &module = *entry.getParent();
  if (!module.getModuleInlineAsm().empty())
    return runtime::Error{"inline assembly is not supported"};
  if (!module.alias_empty() || !module.ifunc_empty())
    return runtime::Error{"symbol aliases are not supported"};
  for (Function &function : module)
    if (&function != &entry)
      function.deleteBody();
  for (GlobalVariable &global : make_early_inc_range(module.globals()))
    if (global.hasAppendingLinkage() && global.use_empty())
      global.eraseFromParent();
  return {};
}

static uint64_t boundFrameBytes(Function &entry) {
  // Room to spill every value, and the pieces it is legalized into, a few
  // times.
  uint64_t bytes = 0;
  for (Instruction *instruction : listInstructions(entry))
    if (Type *type = instruction->getType(); type->isSized())
      bytes += 64 + (16 * entry.getDataLayout().getTypeAllocSize(type));
  return bytes;
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

static void trapHook(Thread &thread, const Site &site, uint32_t condition) {
  if (condition)
    thread.trap(site, site.name);
}

static Value *trapIf(Value *condition, const char *message, Emitter &emitter) {
  emitter.addSite(message);
  if (condition->getType()->isVectorTy())
    condition = emitter.CreateOrReduce(condition);
  return emitter.callHook(trapHook, condition);
}

/// Where a GPU computes garbage, the host would raise a signal.
static void guardDivision(Instruction &division, Emitter &emitter) {
  if (auto *divisor = dyn_cast<ConstantInt>(division.getOperand(1));
      divisor && !divisor->isZero() && !divisor->isMinusOne())
    return;
  for (Use &operand : division.operands())
    operand.set(emitter.CreateFreeze(operand));
  Value *divisor = division.getOperand(1);
  trapIf(emitter.CreateIsNull(divisor), "integer division by zero", emitter);
  if (division.getOpcode() == Instruction::UDiv ||
      division.getOpcode() == Instruction::URem)
    return;

  Type *type = division.getType();
  Value *least = ConstantInt::get(
      type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
  trapIf(emitter.CreateAnd(
             emitter.CreateICmpEQ(division.getOperand(0), least),
             emitter.CreateICmpEQ(divisor, Constant::getAllOnesValue(type))),
         "integer division overflows", emitter);
}

/// Whether the host computes the generic intrinsic just as a GPU does.
static bool isPortable(IntrinsicInst &call) {
  Intrinsic::ID id = call.getIntrinsicID();
  return isTriviallyScalarizable(id, /*TTI=*/nullptr) ||
         Intrinsic::getBaseName(id).starts_with("llvm.vector.reduce.");
}

/// Returns as `lowerNVVM` does.
static Value *lowerIntrinsic(IntrinsicInst &call, Emitter &emitter) {
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID());
  bool isNVIDIA = emitter.getChip().vendor == Vendor::NVIDIA;
  if (name.consume_front(isNVIDIA ? "llvm.nvvm." : "llvm.amdgcn."))
    return (isNVIDIA ? lowerNVVM : lowerAMDGPU)(name, call, emitter);

  switch (call.getIntrinsicID()) {
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
    return trapIf(emitter.getTrue(), "executed a trap instruction", emitter);
  case Intrinsic::assume:
    return trapIf(emitter.CreateNot(call.getArgOperand(0)),
                  "an assumption of the kernel is false", emitter);
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::sideeffect:
    return &call;
  case Intrinsic::fmuladd:
    // GPUs fuse it, and the host may not.
    return emitter.CreateFMA(call.getArgOperand(0), call.getArgOperand(1),
                             call.getArgOperand(2));
  default:
    if (Intrinsic::isTargetIntrinsic(call.getIntrinsicID()) ||
        !isPortable(call))
      return nullptr;
    return emitter.CreateCall(call.getCalledFunction(),
                              SmallVector<Value *>(call.args()));
  }
}

static Status replaceCall(CallInst &call, Value *replacement) {
  if (!call.use_empty())
    call.replaceAllUsesWith(replacement);
  call.eraseFromParent();
  return {};
}

static Status lowerCall(CallInst &call, Emitter &emitter) {
  if (auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand())) {
    if (Value *packed = lowerPackingAssembly(call, emitter))
      return replaceCall(call, packed);
    return emitter.fail("inline assembly is not supported: \"" +
                        assembly->getAsmString() + "\"");
  }
  Function *callee = call.getCalledFunction();
  if (!callee)
    return emitter.fail("indirect calls are not supported");
  if (callee->getIntrinsicID() == Intrinsic::not_intrinsic)
    return emitter.fail("it calls '" + callee->getName() +
                        "', which is not defined");

  Value *replacement = lowerIntrinsic(cast<IntrinsicInst>(call), emitter);
  if (!replacement) {
    std::string text;
    raw_string_ostream(text) << call;
    return emitter.fail("this use of '" + callee->getName() +
                        "' is not supported on " + emitter.getChip().name +
                        ": " + StringRef(text).trim());
  }
  return replaceCall(call, replacement);
}

static bool ordersCluster(const FenceInst &fence) {
  StringRef scope =
      fence.getContext().getSyncScopeName(fence.getSyncScopeID()).value_or("");
  return isReleaseOrStronger(fence.getOrdering()) &&
         is_contained({"", "device", "cluster"}, scope);
}

static Status lowerInstruction(Instruction &instruction, Kernel &kernel) {
  // Fast-math flags in particular would invite the host's own approximations.
  instruction.dropPoisonGeneratingAnnotations();
  instruction.dropUnknownNonDebugMetadata();
  if (isa<FPMathOperator>(instruction))
    instruction.copyFastMathFlags(FastMathFlags());

  Emitter emitter(instruction, kernel);
  if (instrumentAccess(instruction, emitter))
    return {};
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return lowerCall(*call, emitter);

  if (auto *fence = dyn_cast<FenceInst>(&instruction)) {
    if (ordersCluster(*fence))
      emitReleaseFence(emitter);
    fence->eraseFromParent();
    return {};
  }

  if (instruction.isIntDivRem())
    guardDivision(instruction, emitter);
  else if (isa<UnreachableInst>(instruction))
    trapIf(emitter.getTrue(), "reached code marked unreachable", emitter);
  else if (instruction.mayReadOrWriteMemory() || instruction.isEHPad() ||
           (instruction.isTerminator() &&
            !isa<BranchInst, SwitchInst, ReturnInst>(instruction)))
    return emitter.fail("instruction '" + Twine(instruction.getOpcodeName()) +
                        "' is not supported");
  return {};
}

Status sim::retarget(Function &source, const std::string &symbol,
                     Kernel &kernel) {
  Module &module = *source.getParent();
  readLaunchBounds(source, kernel);
  if (Status status = inlineCalls(source); !status.ok())
    return status;
  // Both backends split masked accesses into guarded scalar ones as well.
  legacy::FunctionPassManager passes(&module);
  passes.add(createScalarizeMaskedMemIntrinLegacyPass());
  passes.run(source);
  EliminateUnreachableBlocks(source);
  if (kernel.chip.vendor == Vendor::NVIDIA)
    removeCacheHints(source);
  BlockCosts costs = estimateCosts(source, kernel.chip);
  std::vector<Instruction *> body = listInstructions(source);

  Type *pointer = PointerType::getUnqual(module.getContext());
  Function &entry = *Function::Create(
      FunctionType::get(Type::getVoidTy(module.getContext()),
                        {pointer, pointer, pointer}, /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "", module);
  entry.setDoesNotThrow();
  if (Status status = moveBody(source, entry, kernel); !status.ok())
    return status;
  if (Status status = eraseUnused(entry); !status.ok())
    return status;
  for (Instruction *instruction : body)
    if (Status status = lowerInstruction(*instruction, kernel); !status.ok())
      return status;
  if (Status status = placeVariables(entry, kernel); !status.ok())
    return status;
  countInstructions(costs, kernel);

  StripDebugInfo(module);
  for (NamedMDNode &node : make_early_inc_range(module.named_metadata()))
    module.eraseNamedMetadata(&node);
  for (GlobalVariable &global : make_early_inc_range(module.globals()))
    global.eraseFromParent();
  for (Function &function : make_early_inc_range(module)) {
    function.removeDeadConstantUsers();
    if (&function != &entry && function.use_empty())
      function.eraseFromParent();
  }
  entry.setName(symbol);

  lowerNarrowFloats(entry, kernel);
  kernel.frameBytes = boundFrameBytes(entry);
  return {};
}
