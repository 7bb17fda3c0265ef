//===- Windows.cpp - A window as a loop of shifted reads ------------------===//

#include "norm/Dialect/Norm/Transforms/Windows.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::norm;

/// Computes the window's input at `indices`.
static Value createTerm(ImplicitLocOpBuilder &builder, WindowOp window,
                        ArrayRef<Value> indices, InputReader read) {
  auto op = cast<GenericOp>(window->getParentOp());
  DenseSet<Value> needed = {window.getInput()};
  SmallVector<Operation *> producers;
  for (Operation &inner : llvm::reverse(*op.getBody())) {
    if (llvm::none_of(inner.getResults(),
                      [&](Value result) { return needed.contains(result); }))
      continue;
    needed.insert_range(inner.getOperands());
    producers.push_back(&inner);
  }

  IRMapping mapping;
  for (auto [input, argument] :
       llvm::zip_equal(op.getInputsMutable(), op.getBody()->getArguments()))
    if (needed.contains(argument))
      mapping.map(argument, read(input.getOperandNumber(),
                                 llvm::map_to_vector(op.getIndexingDims(input),
                                                     [&](unsigned dim) {
                                                       return indices[dim];
                                                     })));
  for (Operation *producer : llvm::reverse(producers))
    builder.clone(*producer, mapping);
  return mapping.lookup(window.getInput());
}

Value mlir::norm::createWindowSum(ImplicitLocOpBuilder &builder,
                                  WindowOp window, ArrayRef<Value> indices,
                                  ArrayRef<Value> sizes, Value isActive,
                                  InputReader read) {
  auto index = [&](int64_t number) -> Value {
    return arith::ConstantIndexOp::create(builder, number);
  };
  auto add = [&](Value lhs, Value rhs) {
    return builder.createOrFold<arith::AddIOp>(lhs, rhs);
  };
  auto mul = [&](Value lhs, Value rhs) {
    return builder.createOrFold<arith::MulIOp>(lhs, rhs);
  };

  DimList over = window.getDimList();
  Value zero = index(0), one = index(1), position = zero, extent = one;
  for (unsigned dim : over) {
    position = add(mul(position, sizes[dim]), indices[dim]);
    extent = mul(extent, sizes[dim]);
  }
  Value below = index(window.getBelow());
  Value first = builder.createOrFold<arith::SubIOp>(
      builder.createOrFold<arith::MaxUIOp>(position, below), below);
  Value end = builder.createOrFold<arith::MinUIOp>(
      add(position, index(window.getAbove() + 1)), extent);
  if (isActive)
    end = arith::SelectOp::create(builder, isActive, end, zero);

  auto addTerm = [&](OpBuilder &, Location, Value rest, ValueRange sum) {
    SmallVector<Value> shifted(indices);
    for (unsigned dim : llvm::reverse(over)) {
      if (dim == over.front()) {
        shifted[dim] = rest;
        break;
      }
      shifted[dim] = arith::RemUIOp::create(builder, rest, sizes[dim]);
      rest = arith::DivUIOp::create(builder, rest, sizes[dim]);
    }
    Value next = arith::AddFOp::create(
        builder, sum[0], createTerm(builder, window, shifted, read));
    scf::YieldOp::create(builder, next);
  };
  Value nothing =
      arith::ConstantOp::create(builder, builder.getZeroAttr(window.getType()));
  return scf::ForOp::create(builder, first, end, one, nothing, addTerm)
      .getResult(0);
}
