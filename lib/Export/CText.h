//===- CText.h - Users' text within C source --------------------*- C++ -*-===//

#ifndef NORM_LIB_EXPORT_CTEXT_H
#define NORM_LIB_EXPORT_CTEXT_H

#include <string>
#include <vector>

namespace normc {

/// `text` in quotes, with nothing that could end a comment, form a trigraph or
/// depend on an encoding.
std::string toCLiteral(std::string_view text);

/// An expression for `text` of any length, which a literal may not have.
std::string toCString(std::string_view text);

/// The runs of letters and digits in `name`, with `_` between them.
std::string toCWords(std::string_view name);

/// Distinct words for distinct `names`. A name that is words already stays.
std::vector<std::string>
toDistinctCWords(const std::vector<std::string> &names);

} // namespace normc

#endif // NORM_LIB_EXPORT_CTEXT_H
