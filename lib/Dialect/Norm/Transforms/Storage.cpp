//===- Storage.cpp - How an operand lies in memory ------------------------===//

#include "norm/Dialect/Norm/Transforms/Storage.h"

using namespace mlir;
using namespace mlir::norm;

Storage mlir::norm::getStorage(OpOperand &operand, bool isAligned) {
  return {};
}
