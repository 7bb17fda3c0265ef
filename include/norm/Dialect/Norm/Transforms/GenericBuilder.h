//===- GenericBuilder.h - Assemble a norm.generic ---------------*- C++ -*-===//

#ifndef NORM_DIALECT_NORM_TRANSFORMS_GENERICBUILDER_H
#define NORM_DIALECT_NORM_TRANSFORMS_GENERICBUILDER_H

#include "mlir/IR/IRMapping.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {

/// Collects the dims, operands and body of a generic on tensors, in any order.
/// What no output needs is left out of the op, so a rewrite can copy a whole
/// body and then pick its outputs.
class GenericBuilder {
public:
  /// Ops on tensors are created through `outer`.
  GenericBuilder(OpBuilder &outer, Location loc);

  /// Adds a number to `name` if it is taken.
  unsigned addDim(StringRef name, OpFoldResult size);

  /// Adds a dim for each axis of `tensor`.
  DimList addDimsOf(Value tensor, StringRef name);

  /// Adds the dims of `op`, with these sizes.
  DimList addDimsOf(GenericOp op, ArrayRef<OpFoldResult> sizes);

  /// Gives the element of `input` as a value of the body.
  Value addInput(Value input, ArrayRef<unsigned> dims);

  /// Gives a product of sizes as an i64 of the body.
  Value addProduct(ArrayRef<OpFoldResult> factors);

  void addOutput(Value element, Value destination, ArrayRef<unsigned> dims);
  /// The destination is a new `tensor.empty`.
  void addOutput(Value element, Type elementType, ArrayRef<unsigned> dims);

  ImplicitLocOpBuilder &getBody() { return body; }

  ValueRange reduce(ReduceKind kind, ValueRange inputs,
                    ArrayRef<unsigned> dims);

  Value window(Value input, ArrayRef<unsigned> dims, int64_t below,
               int64_t above);

  /// Copies the inputs and the body of `source`, but for the values that
  /// `mapping` has already. Dim `i` of `source` becomes the dims `dimMap[i]`.
  void inlineBody(GenericOp source, ArrayRef<DimList> dimMap,
                  IRMapping &mapping);
  /// Dim `i` of `source` becomes dim `i`.
  void inlineBody(GenericOp source, IRMapping &mapping);

  /// Dims that nothing needs are dropped, unless there is a schedule.
  GenericOp create(ScheduleAttr schedule = {});

  /// Creates `source` again over the dims that `dimMap` gives, with each input
  /// as `reshape` gives it, and with new outputs.
  GenericOp createReshaped(GenericOp source, ArrayRef<DimList> dimMap,
                           function_ref<Value(OpOperand &)> reshape);

private:
  struct Operand {
    Value value;
    DimList dims;
  };

  ArrayAttr getNames(ArrayRef<unsigned> dims);
  void eraseDeadValues();
  DimSet indexNeededDims(bool allAreNeeded);

  OpBuilder &outer;
  std::unique_ptr<Block> block;
  ImplicitLocOpBuilder body;
  SmallVector<Attribute> names;
  SmallVector<OpFoldResult> sizes;
  SmallVector<Operand> inputs;
  SmallVector<Operand> outputs;
  SmallVector<Value> yielded;
};

/// Replaces each of `dims` by the dims that `dimMap` gives it, without repeats.
DimList mapDims(ArrayRef<unsigned> dims, ArrayRef<DimList> dimMap);

} // namespace mlir::norm

#endif // NORM_DIALECT_NORM_TRANSFORMS_GENERICBUILDER_H
