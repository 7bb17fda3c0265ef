//===- Lowering.h - The steps of retargeting --------------------*- C++ -*-===//

#ifndef NORM_LIB_SIMULATOR_LOWERING_H
#define NORM_LIB_SIMULATOR_LOWERING_H

#include "Kernel.h"

#include "llvm/IR/IRBuilder.h"

namespace normc::sim {

/// Builds the host code that stands in for one device instruction.
///
/// That code calls hooks: C++ functions whose parameters are 32- or 64-bit
/// integers, doubles, pointers or references.
class Emitter : public llvm::IRBuilder<> {
public:
  Emitter(llvm::Instruction &original, Kernel &kernel);

  Kernel &getKernel() const { return kernel; }
  const Chip &getChip() const { return kernel.chip; }

  /// Describes the original instruction to the hooks called from here on.
  Site &addSite(const llvm::Twine &name);

  llvm::Value *getRegisterAddress(Register which, unsigned axis = 0);
  llvm::Value *readRegister(Register which, unsigned axis = 0);

  /// Calls `hook(arguments...)`. Integers are zero-extended to fit.
  template <typename Result, typename... Parameters, typename... Arguments>
  llvm::Value *callPure(Result (*hook)(Parameters...), Arguments... arguments) {
    static_assert(sizeof...(Parameters) == sizeof...(Arguments));
    return callAddress(reinterpret_cast<uintptr_t>(hook), getHostType<Result>(),
                       {getHostType<Parameters>()...}, {arguments...});
  }

  /// Calls `hook(thread, site, arguments...)`, after `addSite`.
  template <typename Hook, typename... Arguments>
  llvm::Value *callHook(Hook hook, Arguments... arguments) {
    return callPure(hook, getThread(), getSite(), arguments...);
  }

  /// Applies `function` to the matching 32-bit words of `values`, which have
  /// one type, and joins the results into that type.
  llvm::Value *
  mapWords(llvm::ArrayRef<llvm::Value *> values,
           llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)>
               function);

  /// Turns subnormal numbers into zeros of the same sign.
  llvm::Value *flushSubnormals(llvm::Value *value);

  llvm::Value *reciprocal(llvm::Value *value);
  llvm::Value *makePair(llvm::Value *first, llvm::Value *second);

  /// An error at the original instruction.
  runtime::Error fail(const llvm::Twine &message) const;

private:
  template <typename T>
  llvm::Type *getHostType() {
    if constexpr (std::is_void_v<T>) {
      return getVoidTy();
    } else if constexpr (std::is_same_v<T, double>) {
      return getDoubleTy();
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      static_assert(sizeof(T) >= 4, "narrower types need ABI attributes");
      return getIntNTy(8 * sizeof(T));
    } else {
      static_assert(std::is_pointer_v<T> || std::is_reference_v<T>);
      return getPtrTy();
    }
  }

  llvm::Value *callAddress(uintptr_t address, llvm::Type *result,
                           llvm::ArrayRef<llvm::Type *> parameters,
                           llvm::ArrayRef<llvm::Value *> arguments);
  llvm::Value *getThread() const;
  llvm::Value *getSite();

  llvm::Instruction &original;
  Kernel &kernel;
};

/// Replaces global variables and allocas by device addresses.
runtime::Status placeVariables(llvm::Function &entry, Kernel &kernel);

/// Sends `instruction` through `Thread::access`. Returns false, and does
/// nothing, unless it accesses memory.
bool instrumentAccess(llvm::Instruction &instruction, Emitter &emitter);

/// Describes an access to the hooks called from here on.
void addAccessSite(Emitter &emitter, llvm::Value *pointer, llvm::Value *bytes,
                   llvm::Align alignment, AccessKind kind);

/// Emits the check of an access, and returns the host address. This adds a
/// site.
llvm::Value *translate(Emitter &emitter, llvm::Value *pointer,
                       llvm::Value *bytes, llvm::Align alignment,
                       AccessKind kind);

/// Replaces the loads that are written in inline assembly, for the sake of a
/// cache hint, by plain ones.
void removeCacheHints(llvm::Function &source);

/// Emits one of NVIDIA's `cp.async` intrinsics, as `lowerNVVM` does. `name` has
/// lost "cp.async." too.
llvm::Value *lowerAsyncCopy(llvm::StringRef name, llvm::CallInst &call,
                            Emitter &emitter);

/// Emits one of NVIDIA's intrinsics for clusters, as `lowerNVVM` does.
llvm::Value *lowerCluster(llvm::StringRef name, llvm::CallInst &call,
                          Emitter &emitter);

/// Emits either vendor's intrinsic that converts to fp8 or to an integer, or
/// from fp8, as `lowerNVVM` and `lowerAMDGPU` do.
llvm::Value *lowerConversion(llvm::StringRef name, llvm::CallInst &call,
                             Emitter &emitter);

/// Emits inline assembly that is a `cvt.pack.sat`. Returns null for any other.
llvm::Value *lowerPackingAssembly(llvm::CallInst &call, Emitter &emitter);

/// Lets a relaxed arrival at the cluster's barrier order what came before.
llvm::Value *emitReleaseFence(Emitter &emitter);

/// The machine instructions that the backend is likely to make of each block.
using BlockCosts = std::vector<std::pair<llvm::BasicBlock *, uint64_t>>;
BlockCosts estimateCosts(llvm::Function &source, const Chip &chip);

/// Makes each block add its cost to `Register::Instructions`.
void countInstructions(const BlockCosts &costs, Kernel &kernel);

/// Emit a vendor intrinsic, whose `name` has lost its "llvm.nvvm." or
/// "llvm.amdgcn." and its overloaded types. They return null if it is unknown,
/// and any other value if it has no result.
llvm::Value *lowerNVVM(llvm::StringRef name, llvm::CallInst &call,
                       Emitter &emitter);
llvm::Value *lowerAMDGPU(llvm::StringRef name, llvm::CallInst &call,
                         Emitter &emitter);

/// Leaves no f16 or bf16 value in `entry`.
void lowerNarrowFloats(llvm::Function &entry, Kernel &kernel);

/// A snapshot of the instructions, to walk while changing them. A block comes
/// before those that it leads to.
std::vector<llvm::Instruction *> listInstructions(llvm::Function &function);

} // namespace normc::sim

#endif // NORM_LIB_SIMULATOR_LOWERING_H
