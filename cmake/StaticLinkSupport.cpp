//===- StaticLinkSupport.cpp - Two symbols for a static LLVM --------------===//

#include "llvm/Plugins/PassPlugin.h"

#include <cstdint>
#include <sys/random.h>

/// lld's link-time optimizer, which normc does not use, refers to Polly, whose
/// archive is in a package of its own. This is a plugin with no passes.
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}

/// LLVM names temporary files with this. It is all that would need glibc 2.36,
/// and many GPU hosts have 2.35.
extern "C" uint32_t arc4random() noexcept {
  uint32_t bits = 0;
  return getentropy(&bits, sizeof(bits)) == 0 ? bits : 0;
}
