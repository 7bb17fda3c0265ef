//===- CrashGuard.cpp - Turn LLVM's crashes into errors -------------------===//
//
// LLVM's bitcode reader trusts parts of its input, and its backends end the
// process on what they cannot compile.
//
//===----------------------------------------------------------------------===//

#include "norm/Support/CrashGuard.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SaveAndRestore.h"

#include <array>
#include <cstdio>
#include <mutex>

using namespace llvm;

/// Not a string, since the crash may have been in the allocator.
using Reason = std::array<char, 1024>;
static thread_local Reason *currentReason = nullptr;

void normc::leaveCrashedWork(const char *reason) {
  CrashRecoveryContext *context = CrashRecoveryContext::GetCurrent();
  if (!context || !currentReason)
    return;
  std::snprintf(currentReason->data(), currentReason->size(), "%s", reason);
  context->HandleExit(1);
}

static void handleFatalError(void *, const char *message, bool) {
  normc::leaveCrashedWork(message);
}

namespace {
/// The handlers belong to the process, so they stay only while there is work.
class HandlerScope {
public:
  HandlerScope() {
    std::scoped_lock lock(mutex);
    if (users++ != 0)
      return;
    install_fatal_error_handler(handleFatalError);
    install_bad_alloc_error_handler(handleFatalError);
    CrashRecoveryContext::Enable();
  }

  ~HandlerScope() {
    std::scoped_lock lock(mutex);
    if (--users != 0)
      return;
    CrashRecoveryContext::Disable();
    remove_bad_alloc_error_handler();
    remove_fatal_error_handler();
  }

private:
  static inline std::mutex mutex;
  static inline unsigned users = 0;
};
} // namespace

std::optional<std::string> normc::catchCrash(function_ref<void()> work) {
  HandlerScope handlers;
  Reason reason = {"LLVM crashed on it"};
  SaveAndRestore current(currentReason, &reason);
  if (CrashRecoveryContext().RunSafely(work))
    return std::nullopt;
  return reason.data();
}
