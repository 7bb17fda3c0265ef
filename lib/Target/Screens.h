//===- Screens.h - Keep masked loads from waiting on each other -*- C++ -*-===//
//
// InstCombine would move what uses a masked load into the load's branch, where
// it would wait for the data before the next load could start. So, while LLVM
// optimizes, each such value goes through a screen that it cannot see through.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_LIB_TARGET_SCREENS_H
#define NORM_LIB_TARGET_SCREENS_H

#include "llvm/IR/Module.h"

namespace mlir::norm {

void addScreens(llvm::Module &module);
void removeScreens(llvm::Module &module);

} // namespace mlir::norm

#endif // NORM_LIB_TARGET_SCREENS_H
