//===- ExportC.h - From a bundle to C source --------------------*- C++ -*-===//

#ifndef NORM_EXPORT_EXPORTC_H
#define NORM_EXPORT_EXPORTC_H

#include "norm/Runtime/Bundle.h"

namespace normc {

struct CFiles {
  std::string header;
  /// It repeats the header, so either file may have any name.
  std::string source;
};

/// C that holds the code of `bundle` and follows its plans, with no need of the
/// runtime. Its names start with `prefix`, made into an identifier. Every
/// program must have the same functions.
runtime::Result<CFiles> exportC(const runtime::Bundle &bundle,
                                std::string_view prefix);

} // namespace normc

#endif // NORM_EXPORT_EXPORTC_H
