//===- Constants.h - Numbers that several conversions need ------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_CONSTANTS_H
#define NORM_LIB_CONVERSION_CONSTANTS_H

#include <limits>

namespace mlir::norm {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

constexpr unsigned kWordBytes = 4;

/// LLVM's address spaces, which are the same on both vendors.
constexpr unsigned kGlobalSpace = 1, kWorkgroupSpace = 3, kConstantSpace = 4;

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_CONSTANTS_H
