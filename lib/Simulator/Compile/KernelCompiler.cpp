//===- KernelCompiler.cpp - From device bitcode to host code --------------===//

#include "Compile/KernelCompiler.h"

#include "Compile/Retarget.h"
#include "norm/Support/CrashGuard.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;
using namespace normc::sim;
using normc::runtime::Result;
using normc::runtime::Status;
using Failure = normc::runtime::Error;

namespace {

/// Everything that a crash can leave half changed.
struct Session {
  Status read(const std::string &bitcode, const Chip &chip);
  Status startJit();
  Status compile(Kernel &kernel);

  LLVMContext context;
  /// What LLVM reported through callbacks, where it would otherwise exit.
  std::string diagnostics;
  std::unique_ptr<Module> module;
  std::unique_ptr<TargetMachine> machine;
  std::unique_ptr<orc::LLJIT> jit;
  unsigned compiled = 0;
};

class OrcKernelCompiler final : public KernelCompiler {
public:
  explicit OrcKernelCompiler(Chip chip) : chip(std::move(chip)) {}

  Result<const Kernel *> getKernel(const std::string &name) override;

  /// Runs `work` on the session, and puts `context` before any error.
  Status guard(const std::string &context,
               function_ref<Status(Session &)> work);

private:
  Chip chip;
  std::unique_ptr<Session> session = std::make_unique<Session>();
  std::map<std::string, std::unique_ptr<Kernel>> kernels;
};

} // namespace

static Failure toFailure(Error error) { return {toString(std::move(error))}; }

static Status verify(const Module &module, const char *context) {
  std::string report;
  raw_string_ostream stream(report);
  if (verifyModule(module, &stream))
    return Failure{context + StringRef(report).split('\n').first.str()};
  return {};
}

static bool isKernel(const GlobalValue *value) {
  const auto *function = dyn_cast<Function>(value);
  return function && function->hasKernelCallingConv() &&
         !function->isDeclaration();
}

static void collectError(const DiagnosticInfo *info, void *diagnostics) {
  if (info->getSeverity() != DS_Error)
    return;
  raw_string_ostream stream(*static_cast<std::string *>(diagnostics));
  DiagnosticPrinterRawOStream printer(stream);
  info->print(printer);
}

Status Session::read(const std::string &bitcode, const Chip &chip) {
  context.setDiagnosticHandlerCallBack(collectError, &diagnostics);
  auto parsed = parseBitcodeFile(MemoryBufferRef(bitcode, "bitcode"), context);
  if (!parsed)
    return toFailure(parsed.takeError());
  module = std::move(*parsed);

  const Triple &triple = module->getTargetTriple();
  if (triple.getArch() !=
      (chip.vendor == Vendor::NVIDIA ? Triple::nvptx64 : Triple::amdgcn))
    return Failure{"it was compiled for '" + triple.str() + "'"};
  return verify(*module, "");
}

Status Session::startJit() {
  if (InitializeNativeTarget() || InitializeNativeTargetAsmPrinter())
    return Failure{"LLVM has no backend for this host"};

  // No host features, so that every machine runs the same instructions. No
  // optimization, which takes longer than most launches and would act on the
  // undefined behaviour that the simulator is there to report.
  orc::JITTargetMachineBuilder target{Triple(sys::getProcessTriple())};
  target.setCodeGenOptLevel(CodeGenOptLevel::None);
  target.setRelocationModel(Reloc::PIC_);
  target.setCodeModel(CodeModel::Small);
  if (Error error = target.createTargetMachine().moveInto(machine))
    return toFailure(std::move(error));
  if (Error error = orc::LLJITBuilder()
                        .setJITTargetMachineBuilder(target)
                        .setPlatformSetUp(orc::setUpInactivePlatform)
                        .create()
                        .moveInto(jit))
    return toFailure(std::move(error));
  jit->getExecutionSession().setErrorReporter(
      [this](Error error) { diagnostics += toString(std::move(error)); });
  return {};
}

Status Session::compile(Kernel &kernel) {
  const Function *source = module->getFunction(kernel.name);
  if (!source || !isKernel(source))
    return Failure{"the program has no such kernel"};
  if (!jit)
    if (Status status = startJit(); !status.ok())
      return status;

  ValueToValueMapTy mapping;
  std::unique_ptr<Module> copy =
      CloneModule(*module, mapping, [&](const GlobalValue *value) {
        return value == source || !isKernel(value);
      });
  copy->setTargetTriple(machine->getTargetTriple());
  copy->setDataLayout(machine->createDataLayout());
  std::string symbol = "norm_kernel_" + std::to_string(compiled++);
  if (Status status = retarget(*copy->getFunction(kernel.name), symbol, kernel);
      !status.ok())
    return status;
  if (Status status = verify(*copy, "it has no host equivalent: ");
      !status.ok())
    return status;

  auto object = orc::SimpleCompiler(*machine)(*copy);
  if (!object)
    return toFailure(object.takeError());
  if (Error error = jit->addObjectFile(std::move(*object)))
    return toFailure(std::move(error));
  auto address = jit->lookup(symbol);
  if (!address)
    return toFailure(address.takeError());
  kernel.entry = address->toPtr<Kernel::Entry>();
  return {};
}

Status OrcKernelCompiler::guard(const std::string &context,
                                function_ref<Status(Session &)> work) {
  if (!session)
    return Failure{context + "LLVM crashed on this program earlier"};
  Status status;
  if (auto reason = normc::catchCrash([&] { status = work(*session); })) {
    BuryPointer(std::move(session));
    return Failure{context + *reason};
  }
  if (!session->diagnostics.empty())
    return Failure{context + std::exchange(session->diagnostics, {})};
  if (!status.ok())
    return Failure{context + status.error().message, status.error().location};
  return {};
}

Result<const Kernel *> OrcKernelCompiler::getKernel(const std::string &name) {
  if (auto known = kernels.find(name); known != kernels.end())
    return known->second.get();

  auto kernel = std::make_unique<Kernel>();
  kernel->name = name;
  kernel->chip = chip;
  Status status = guard("cannot simulate kernel '" + name + "': ",
                        [&](Session &state) { return state.compile(*kernel); });
  if (!status.ok())
    return status.error();
  return kernels.emplace(name, std::move(kernel)).first->second.get();
}

Result<std::unique_ptr<KernelCompiler>>
KernelCompiler::create(const std::string &bitcode, const Chip &chip) {
  auto compiler = std::make_unique<OrcKernelCompiler>(chip);
  Status status = compiler->guard(
      "invalid bitcode for " + chip.name + ": ",
      [&](Session &state) { return state.read(bitcode, chip); });
  if (!status.ok())
    return status.error();
  return std::unique_ptr<KernelCompiler>(std::move(compiler));
}
