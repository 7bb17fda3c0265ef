//===- Norm.h - The norm dialect --------------------------------*- C++ -*-===//

#ifndef NORM_DIALECT_NORM_IR_NORM_H
#define NORM_DIALECT_NORM_IR_NORM_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "norm/Dialect/Norm/IR/Chip.h"
#include "norm/Dialect/Norm/IR/DimSet.h"

#include "norm/Dialect/Norm/IR/NormDialect.h.inc"
#include "norm/Dialect/Norm/IR/NormEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "norm/Dialect/Norm/IR/NormAttrs.h.inc"

#define GET_OP_CLASSES
#include "norm/Dialect/Norm/IR/NormOps.h.inc"

namespace mlir::norm {

/// The chip that the module around `op` targets. Reports an error, and gives
/// null, if there is none.
const Chip *getTargetChip(Operation *op);

/// The type that the body of a generic sees for an operand of type `type`.
Type getBodyType(Type type);

/// The bytes that one scalar of `type`, or of its elements, takes in memory.
int64_t getElementBytes(Type type);

bool isArithOrMath(Operation &op);

/// Whether `op` may stand beside `norm.reduce` in the body of a generic.
bool isScalarArithmetic(Operation &op);

/// Whether this kind of reduction gives a mean and a variance.
bool isMoments(ReduceKind kind);

/// Whether it gives a largest value and a sum of exponentials.
bool isExpSum(ReduceKind kind);

/// Whether it gives a largest value and its position.
bool isArgMax(ReduceKind kind);

/// The kind that merges the results of reductions of this kind.
ReduceKind getPooledKind(ReduceKind kind);

/// How many values a partial reduction of this kind carries.
unsigned countStateFields(ReduceKind kind);

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_IR_NORM_H
