//===- Output.cpp - Write compiled programs -------------------------------===//

#include "Output.h"

#include "norm/Export/ExportC.h"
#include "norm/Support/OutputFiles.h"
#include "norm/Target/DeviceCode.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mlir::norm;
using namespace normc::runtime;

static Expected<Format> chooseFormat(const Output &output,
                                     const Program &program) {
  if (output.format)
    return *output.format;
  if (output.path == "-" && program.format == CodeFormat::PTX)
    return Format::PTX;
  if (output.path == "-")
    return createStringError("the code for " + program.chip +
                             " is binary; name a file with -o, or pass --emit");
  std::optional<Format> format =
      StringSwitch<std::optional<Format>>(sys::path::extension(output.path))
          .Case(".ptx", Format::PTX)
          .Case(".cubin", Format::Cubin)
          .Case(".hsaco", Format::HSACO)
          .Case(".ll", Format::LLVM)
          .Case(".normc", Format::Bundle)
          .Case(".c", Format::C)
          .Default(std::nullopt);
  if (format)
    return *format;
  return createStringError(
      "cannot tell a format from '" + output.path +
      "'; use .ptx, .cubin, .hsaco, .ll, .normc or .c, or pass --emit");
}

static Expected<std::string> render(Bundle bundle, Format format,
                                    const Output &output) {
  const Program &program = bundle.programs.front();
  if (format == Format::Bundle) {
    for (Program &each : bundle.programs)
      if (output.strip)
        each.bitcode.clear();
    return writeBundle(bundle);
  }

  if (bundle.programs.size() > 1)
    return createStringError("only a .normc bundle or C can hold " +
                             Twine(bundle.programs.size()) + " targets");
  if (format == Format::LLVM)
    return printBitcode(program.bitcode);
  bool isAMD = program.format == CodeFormat::HSACO;
  if (isAMD != (format == Format::HSACO))
    return createStringError(
        "the code for " + program.chip + " can be written as " +
        (isAMD ? ".hsaco" : ".ptx, .cubin") + ", .ll, .normc or .c");
  return format == Format::Cubin ? assemblePTX(program.code, program.chip)
                                 : program.code;
}

llvm::Error mlir::norm::flushStandardOutput() {
  outs().flush();
  std::error_code code = outs().error();
  outs().clear_error();
  return code ? createStringError("cannot write to standard output: " +
                                  code.message())
              : llvm::Error::success();
}

static llvm::Error
writeFiles(ArrayRef<std::pair<std::string, StringRef>> files) {
  return normc::writeOutputFiles(map_to_vector(files, [](const auto &file) {
    return normc::OutputFile{
        file.first, [&](raw_ostream &stream) { stream << file.second; }};
  }));
}

static llvm::Error writeC(const Bundle &bundle, const Output &output) {
  if (sys::path::extension(output.path) != ".c")
    return createStringError("C needs -o FILE.c, and writes FILE.h beside it");
  Result<normc::CFiles> files = normc::exportC(
      bundle, output.prefix.empty() ? sys::path::stem(output.path)
                                    : StringRef(output.prefix));
  if (!files.ok())
    return createStringError(Twine(files.error().message));
  std::string headerPath = output.path;
  headerPath.back() = 'h';
  return writeFiles(
      {{output.path, files->source}, {headerPath, files->header}});
}

llvm::Error mlir::norm::write(Bundle bundle, const Output &output) {
  if (llvm::Error error = flushStandardOutput())
    return error;
  Expected<Format> format = chooseFormat(output, bundle.programs.front());
  if (!format)
    return format.takeError();
  if (*format == Format::C)
    return writeC(bundle, output);

  Expected<std::string> bytes = render(std::move(bundle), *format, output);
  if (!bytes)
    return bytes.takeError();
  if (output.path != "-")
    return writeFiles({{output.path, *bytes}});
  outs() << *bytes;
  return flushStandardOutput();
}
