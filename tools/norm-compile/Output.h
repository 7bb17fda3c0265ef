//===- Output.h - Write compiled programs -----------------------*- C++ -*-===//

#ifndef NORM_TOOLS_NORM_COMPILE_OUTPUT_H
#define NORM_TOOLS_NORM_COMPILE_OUTPUT_H

#include "norm/Runtime/Bundle.h"
#include "llvm/Support/Error.h"

namespace mlir::norm {

enum class Format : uint8_t { PTX, Cubin, HSACO, LLVM, Bundle, C };

struct Output {
  /// `-` is standard output.
  std::string path;
  /// Without it, the path's extension decides.
  std::optional<Format> format;
  bool strip = false;
  /// For the names in C. Without it, they start with the file's name.
  std::string prefix = {};
};

/// On failure, the files that were there are as they were.
llvm::Error write(normc::runtime::Bundle bundle, const Output &output);

/// Left to itself, `llvm::outs` would end the process on a failed write.
llvm::Error flushStandardOutput();

} // namespace mlir::norm

#endif // NORM_TOOLS_NORM_COMPILE_OUTPUT_H
