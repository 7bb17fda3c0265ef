//===- Compiling.cpp - Sources, options and formats -----------------------===//

#include "Driver.h"

#include <array>
#include <cstring>
#include <fstream>

static void printDiagnostic(const NormDiagnostic *diagnostic, void *prefix) {
  static const char *const severities[] = {"error", "warning", "remark",
                                           "note"};
  std::printf("%s %s:%u:%u (%s) %s: %s\n", static_cast<const char *>(prefix),
              diagnostic->file, diagnostic->line, diagnostic->column,
              diagnostic->target, severities[diagnostic->severity],
              diagnostic->message);
}

static void writeBuffer(NormBuffer *buffer, const std::string &path) {
  std::ofstream(path).write(normBufferGetData(buffer),
                            normBufferGetSize(buffer));
  normBufferDestroy(buffer);
}

/// For the format `c`, `path` is the prefix, and gets both extensions.
static void emitToFile(const NormBundle *bundle, const std::string &request,
                       const std::string &path) {
  NormBuffer *buffer, *header;
  if (request == "c") {
    must(normBundleExportC(bundle, path.c_str(), &buffer, &header));
    writeBuffer(buffer, path + ".c");
    writeBuffer(header, path + ".h");
    return;
  }
  size_t colon = request.find(':');
  const char *chip = colon == std::string::npos ? nullptr : &request[colon + 1];
  if (show("emit", normBundleEmit(bundle, request.substr(0, colon).c_str(),
                                  chip, &buffer)))
    writeBuffer(buffer, path);
}

/// Takes these in order: `--name=value` sets an option, `FORMAT[:CHIP]=FILE`
/// writes the last bundle, and a path is read, if a bundle, or compiled.
void testCompile(const Arguments &arguments) {
  Owned<NormOptions> options(normOptionsCreate(), normOptionsDestroy);
  char prefix[] = "handler";
  normOptionsSetDiagnosticHandler(options.get(), printDiagnostic, prefix);
  NormBundle *bundle = nullptr;
  for (const std::string &argument : arguments) {
    size_t equals = argument.find('=');
    if (equals != std::string::npos) {
      std::string key = argument.substr(0, equals);
      std::string value = argument.substr(equals + 1);
      if (key[0] != '-')
        emitToFile(bundle, key, value);
      else if (NormError *error =
                   normOptionsSet(options.get(), &key[2], value.c_str()))
        show("option", error);
      continue;
    }
    normBundleDestroy(bundle);
    std::string bytes = readFile(argument);
    std::string name = argument.substr(argument.rfind('/') + 1);
    if (name.find(".normc") != std::string::npos)
      show("read", normBundleRead(bytes.data(), bytes.size(), &bundle));
    else if (show("compile", normCompile(bytes.data(), bytes.size(),
                                         name.c_str(), options.get(), &bundle)))
      std::printf("%s", normBundleGetExplanation(bundle));
  }
  normBundleDestroy(bundle);
}

/// FILE STEP: compiles FILE with every STEPth byte changed, one at a time.
void testDamage(const Arguments &arguments) {
  std::string original = readFile(arguments[0]);
  int unreadable = 0;
  std::array<int, NORM_ERROR_INTERNAL + 1> counts = {};
  for (size_t at = 0; at < original.size(); at += std::stoi(arguments[1])) {
    std::string bytes = original;
    bytes[at] ^= 1 << at % 3;
    NormBundle *bundle;
    NormError *error =
        normCompile(bytes.data(), bytes.size(), nullptr, nullptr, &bundle);
    ++counts[normErrorGetCode(error)];
    unreadable +=
        error && std::strstr(normErrorGetMessage(error), "it is damaged");
    normErrorDestroy(error);
    normBundleDestroy(bundle);
  }
  std::printf("%d crashed the reader\n", unreadable);
  std::printf("%d compiled, %d refused, %d crashed\n", counts[NORM_SUCCESS],
              counts[NORM_ERROR_COMPILE], counts[NORM_ERROR_INTERNAL]);
  mustCompile(original, "sm_90,gfx942");
  std::printf("the original compiles\n");
}
