//===- Bytecode.h - The version of the dialect in bytecode ------*- C++ -*-===//

#ifndef NORM_LIB_DIALECT_NORM_IR_BYTECODE_H
#define NORM_LIB_DIALECT_NORM_IR_BYTECODE_H

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::norm {

/// The version of the dialect that wrote what `reader` reads.
uint64_t getDialectVersion(DialectBytecodeReader &reader);

} // namespace mlir::norm

#endif // NORM_LIB_DIALECT_NORM_IR_BYTECODE_H
