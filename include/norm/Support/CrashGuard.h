//===- CrashGuard.h - Turn LLVM's crashes into errors -----------*- C++ -*-===//

#ifndef NORM_SUPPORT_CRASHGUARD_H
#define NORM_SUPPORT_CRASHGUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <string>

namespace normc {

/// Runs `work`, and returns the reason if it crashed or hit a fatal error.
/// Whatever it was changing must then be leaked, not used or destroyed. Several
/// threads may be in this at once.
std::optional<std::string> catchCrash(llvm::function_ref<void()> work);

/// Makes the `catchCrash` that this thread is in give `reason`. Returns only if
/// it is in none.
void leaveCrashedWork(const char *reason);

} // namespace normc

#endif // NORM_SUPPORT_CRASHGUARD_H
