//===- DriverLibrary.h - A vendor's library, found with dlopen --*- C++ -*-===//

#ifndef NORM_LIB_RUNTIME_DRIVERLIBRARY_H
#define NORM_LIB_RUNTIME_DRIVERLIBRARY_H

#include "norm/Runtime/Result.h"

#include <vector>

namespace normc::runtime {

/// A function of a vendor's library, with its name for error messages.
template <typename Signature>
struct EntryPoint {
  Signature *function = nullptr;
  const char *name = nullptr;
};

/// Never closed: drivers start threads that would outlive their code.
class DriverLibrary {
public:
  /// Opens the file that the environment's `variable` names or, if that is not
  /// set, the first of `files` that loads.
  static Result<DriverLibrary> open(const char *title, const char *variable,
                                    std::vector<const char *> files);

  /// Fills `entry`. A missing symbol is left for `checkBound` to report.
  template <typename Signature>
  void bind(EntryPoint<Signature> &entry, const char *name) {
    entry = {reinterpret_cast<Signature *>(lookUp(name)), name};
  }

  /// As `bind`, but the function of a missing symbol is just null.
  template <typename Signature>
  void bindIfPresent(EntryPoint<Signature> &entry, const char *name) {
    const char *missingBefore = missingSymbol;
    bind(entry, name);
    missingSymbol = missingBefore;
  }

  /// `oldest` describes the first release that has every bound symbol.
  Status checkBound(const char *oldest) const;

private:
  DriverLibrary(void *handle, std::string file)
      : handle(handle), file(std::move(file)) {}

  void *lookUp(const char *name);

  void *handle;
  std::string file;
  const char *missingSymbol = nullptr;
};

} // namespace normc::runtime

#endif // NORM_LIB_RUNTIME_DRIVERLIBRARY_H
