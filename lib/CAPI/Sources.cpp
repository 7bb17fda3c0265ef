//===- Sources.cpp - Parse input that may be damaged ----------------------===//

#include "Sources.h"

#include "Isolation.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "norm/Pipelines/Compiler.h"
#include "llvm/Support/SourceMgr.h"

using namespace normc;
using namespace normc::capi;
using llvm::StringRef;

/// Far beyond real programs, and far short of the stack's end.
static constexpr size_t kMaxNesting = 1000;

/// The sections of bytecode may ask for as much.
static constexpr size_t kSourceAlignment = 4096;

/// The first bracket that nests too deeply, or null. The parser recurses on
/// each, with no limit.
static const char *findDeepNesting(StringRef text) {
  std::string open;
  for (size_t at = 0; at < text.size(); ++at) {
    StringRef rest = text.substr(at);
    char next = rest.front();
    if (rest.starts_with("//")) {
      at += rest.take_until([](char each) { return each == '\n'; }).size();
    } else if (next == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
    } else if (rest.starts_with("->") || rest.starts_with("<=")) {
      ++at;
    } else if (StringRef("([{<").contains(next)) {
      open.push_back(next);
      if (open.size() > kMaxNesting)
        return rest.data();
    } else if (!open.empty() && StringRef(")]}>").find(next) ==
                                    StringRef("([{<").find(open.back())) {
      open.pop_back();
    }
  }
  return nullptr;
}

/// The copy is aligned, and ends in the zero that the lexer needs.
static std::shared_ptr<llvm::SourceMgr> copySource(StringRef bytes,
                                                   StringRef name) {
  auto copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytes.size(), name, llvm::Align(kSourceAlignment));
  if (!copy)
    llvm::report_bad_alloc_error("no memory for a copy of the source");
  llvm::copy(bytes, copy->getBufferStart());
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(copy), llvm::SMLoc());
  return sources;
}

/// Gives bytecode, or else the reader's first error. The verifier runs later,
/// where its errors can keep their locations.
static std::string rewriteBytecode(StringRef bytes) {
  mlir::DialectRegistry registry;
  mlir::norm::registerCompilerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  std::string problem;
  context.getDiagEngine().registerHandler([&](mlir::Diagnostic &diagnostic) {
    if (problem.empty() &&
        diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
      problem = diagnostic.str();
  });
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(
      copySource(bytes, ""), {&context, /*verifyAfterParse=*/false});
  std::string rewritten;
  llvm::raw_string_ostream stream(rewritten);
  if (module && succeeded(mlir::writeBytecodeToFile(*module, stream)))
    return rewritten;
  return "cannot read the bytecode: " + problem;
}

NormError *capi::screenBytecode(Source &source) {
  if (!mlir::isBytecode(source.original))
    return nullptr;
  StringRef bytes = source.original.getBuffer();
  Budget budget = {(uint64_t{256} << 20) + 200 * bytes.size(),
                   static_cast<unsigned>(60 + (bytes.size() >> 18))};
  std::optional<std::string> output;
  if (NormError *error =
          runInCopy([&] { return rewriteBytecode(bytes); }, budget, output))
    return error;
  if (!output)
    source.problem = "cannot read the bytecode: it is damaged";
  else if (mlir::isBytecode({*output, ""}))
    source.rewritten = std::move(*output);
  else
    source.problem = std::move(*output);
  return nullptr;
}

mlir::OwningOpRef<mlir::ModuleOp>
capi::parseScreened(const Source &source, mlir::MLIRContext &context) {
  StringRef name = source.original.getBufferIdentifier();
  if (!source.problem.empty()) {
    emitError(mlir::FileLineColLoc::get(&context, name, 0, 0), source.problem);
    return nullptr;
  }
  if (!source.rewritten.empty())
    return mlir::parseSourceFile<mlir::ModuleOp>(
        copySource(source.rewritten, name), &context);

  auto sources = copySource(source.original.getBuffer(), name);
  if (const char *bracket = findDeepNesting(
          sources->getMemoryBuffer(sources->getMainFileID())->getBuffer())) {
    auto [line, column] =
        sources->getLineAndColumn(llvm::SMLoc::getFromPointer(bracket));
    emitError(mlir::FileLineColLoc::get(&context, name, line, column))
        << "brackets are nested more than " << kMaxNesting << " deep";
    return nullptr;
  }
  return mlir::parseSourceFile<mlir::ModuleOp>(sources, &context);
}
