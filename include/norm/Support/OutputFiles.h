//===- OutputFiles.h - Write several files, or none -------------*- C++ -*-===//

#ifndef NORM_SUPPORT_OUTPUTFILES_H
#define NORM_SUPPORT_OUTPUTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace normc {

struct OutputFile {
  std::string path;
  std::function<void(llvm::raw_ostream &)> write;
};

/// Writes each file beside its destination, and moves them into place only once
/// all are complete. A device, a pipe or `-` is written directly.
llvm::Error writeOutputFiles(llvm::ArrayRef<OutputFile> files);

} // namespace normc

#endif // NORM_SUPPORT_OUTPUTFILES_H
