//===- Main.cpp - Call the C API as a host would --------------------------===//

#include "Driver.h"

#include <fstream>
#include <map>
#include <sstream>

bool show(const char *label, NormError *error) {
  static const char *const codes[] = {"", "invalid argument", "compile",
                                      "device", "internal"};
  if (!error) {
    std::printf("%s: ok\n", label);
    return true;
  }
  std::printf("%s: %s [%s] %s\n", label, codes[normErrorGetCode(error)],
              normErrorGetLocation(error), normErrorGetMessage(error));
  normErrorDestroy(error);
  return false;
}

void must(NormError *error) {
  if (error && !show("unexpected", error))
    std::exit(EXIT_FAILURE);
}

std::string readFile(const std::string &path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  return bytes.str();
}

std::string makeSource(int width) {
  return "!rows = tensor<?x" + std::to_string(width) + R"(xf32>
#view = strided<[?, 1], offset: ?>
func.func @scaled(%x: !rows {bufferization.buffer_layout = #view}, %gain: f32)
    -> (!rows {bufferization.buffer_layout = #view}) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!rows) -> !rows
  %z = linalg.map ins(%y : !rows) outs(%y : !rows) (%value: f32, %out: f32) {
    %product = arith.mulf %value, %gain : f32
    linalg.yield %product : f32
  }
  return %z : !rows
})";
}

Owned<NormBundle> mustCompile(const std::string &source, const char *target) {
  Owned<NormOptions> options(normOptionsCreate(), normOptionsDestroy);
  must(normOptionsSet(options.get(), "target", target));
  must(normOptionsSet(options.get(), "max-variants", "1"));
  NormBundle *bundle;
  must(normCompile(source.data(), source.size(), "in.mlir", options.get(),
                   &bundle));
  return {bundle, normBundleDestroy};
}

int main(int argc, char **argv) {
  std::map<std::string, void (*)(const Arguments &)> tests = {
      {"allocations", testAllocations}, {"compile", testCompile},
      {"damage", testDamage},           {"memory", testMemory},
      {"misuse", testMisuse},           {"signals", testSignals},
      {"threads", testThreads}};
  if (argc < 2 || !tests.count(argv[1]))
    return EXIT_FAILURE;
  tests[argv[1]]({argv + 2, argv + argc});
}
