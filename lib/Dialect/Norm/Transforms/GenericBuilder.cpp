//===- GenericBuilder.cpp - Assemble a norm.generic -----------------------===//

#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

DimList mlir::norm::mapDims(ArrayRef<unsigned> dims, ArrayRef<DimList> dimMap) {
  DimList mapped;
  for (unsigned dim : dims)
    for (unsigned image : dimMap[dim])
      if (!llvm::is_contained(mapped, image))
        mapped.push_back(image);
  return mapped;
}

GenericBuilder::GenericBuilder(OpBuilder &outer, Location loc)
    : outer(outer), block(std::make_unique<Block>()),
      body(ImplicitLocOpBuilder(loc, loc.getContext())) {
  body.setInsertionPointToEnd(block.get());
}

unsigned GenericBuilder::addDim(StringRef name, OpFoldResult size) {
  StringAttr unique = body.getStringAttr(name);
  for (unsigned suffix = 1; llvm::is_contained(names, unique); ++suffix)
    unique = body.getStringAttr(name + Twine(suffix));
  names.push_back(unique);
  sizes.push_back(size);
  return names.size() - 1;
}

DimList GenericBuilder::addDimsOf(Value tensor, StringRef name) {
  DimList dims;
  for (OpFoldResult size : tensor::getMixedSizes(outer, body.getLoc(), tensor))
    dims.push_back(addDim(name, size));
  return dims;
}

DimList GenericBuilder::addDimsOf(GenericOp op, ArrayRef<OpFoldResult> sizes) {
  DimList dims;
  for (auto [dim, size] : llvm::enumerate(sizes))
    dims.push_back(addDim(op.getDimName(dim), size));
  return dims;
}

Value GenericBuilder::addInput(Value input, ArrayRef<unsigned> dims) {
  for (auto [known, argument] : llvm::zip_equal(inputs, block->getArguments()))
    if (known.value == input && llvm::equal(known.dims, dims))
      return argument;
  inputs.push_back({input, DimList(dims)});
  return block->addArgument(getBodyType(input.getType()), input.getLoc());
}

Value GenericBuilder::addProduct(ArrayRef<OpFoldResult> factors) {
  OpFoldResult product = createProduct(outer, body.getLoc(), factors);
  if (std::optional<int64_t> constant = getConstantIntValue(product))
    return arith::ConstantIntOp::create(body, *constant, 64);
  return arith::IndexCastOp::create(body, body.getI64Type(),
                                    addInput(cast<Value>(product), {}));
}

void GenericBuilder::addOutput(Value element, Value destination,
                               ArrayRef<unsigned> dims) {
  yielded.push_back(element);
  outputs.push_back({destination, DimList(dims)});
}

void GenericBuilder::addOutput(Value element, Type elementType,
                               ArrayRef<unsigned> dims) {
  auto shape =
      llvm::map_to_vector(dims, [&](unsigned dim) { return sizes[dim]; });
  addOutput(element,
            tensor::EmptyOp::create(outer, body.getLoc(), shape, elementType),
            dims);
}

ArrayAttr GenericBuilder::getNames(ArrayRef<unsigned> dims) {
  return body.getArrayAttr(
      llvm::map_to_vector(dims, [&](unsigned dim) { return names[dim]; }));
}

ValueRange GenericBuilder::reduce(ReduceKind kind, ValueRange inputs,
                                  ArrayRef<unsigned> dims) {
  return ReduceOp::create(body, kind, inputs, getNames(dims)).getResults();
}

Value GenericBuilder::window(Value input, ArrayRef<unsigned> dims,
                             int64_t below, int64_t above) {
  return WindowOp::create(body, input, getNames(dims), below, above);
}

/// The dims that an op of a body names. Null for plain arithmetic.
static ArrayAttr getNamedDims(Operation &op) {
  if (auto reduce = dyn_cast<ReduceOp>(op))
    return reduce.getDims();
  if (auto window = dyn_cast<WindowOp>(op))
    return window.getDims();
  return {};
}

void GenericBuilder::inlineBody(GenericOp source, ArrayRef<DimList> dimMap,
                                IRMapping &mapping) {
  for (auto [input, argument] : llvm::zip_equal(
           source.getInputsMutable(), source.getBody()->getArguments()))
    if (!mapping.contains(argument))
      mapping.map(argument,
                  addInput(input.get(),
                           mapDims(source.getIndexingDims(input), dimMap)));

  for (Operation &op : source.getBody()->without_terminator()) {
    if (mapping.contains(op.getResult(0)))
      continue;
    Operation *copy = body.clone(op, mapping);
    ArrayAttr named = getNamedDims(op);
    if (!named)
      continue;
    DimList over;
    for (Attribute name : named)
      over.push_back(*source.findDim(name));
    copy->setInherentAttr(body.getStringAttr("dims"),
                          getNames(mapDims(over, dimMap)));
  }
}

void GenericBuilder::inlineBody(GenericOp source, IRMapping &mapping) {
  SmallVector<DimList> identity;
  for (unsigned dim : llvm::seq(source.getNumDims()))
    identity.push_back({dim});
  inlineBody(source, identity, mapping);
}

void GenericBuilder::eraseDeadValues() {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
    if (op.use_empty() && !isa<YieldOp>(op))
      op.erase();
  for (unsigned number : llvm::reverse(llvm::seq(block->getNumArguments()))) {
    if (!block->getArgument(number).use_empty())
      continue;
    block->eraseArgument(number);
    inputs.erase(inputs.begin() + number);
  }
}

DimSet GenericBuilder::indexNeededDims(bool allAreNeeded) {
  DimSet indexed;
  for (const Operand &operand : llvm::concat<Operand>(inputs, outputs))
    indexed |= DimSet(operand.dims);

  for (auto [dim, name] : llvm::enumerate(names)) {
    auto reducesOver = [name = name](Operation &op) {
      ArrayAttr named = getNamedDims(op);
      return named && llvm::is_contained(named, name);
    };
    if (indexed.contains(dim) ||
        !(allAreNeeded || llvm::any_of(*block, reducesOver)))
      continue;
    // Only an operand can give a dim its size. This one is never read.
    addInput(tensor::EmptyOp::create(outer, body.getLoc(), ArrayRef(sizes[dim]),
                                     body.getI8Type()),
             static_cast<unsigned>(dim));
    indexed.insert(dim);
  }
  return indexed;
}

GenericOp GenericBuilder::create(ScheduleAttr schedule) {
  YieldOp::create(body, yielded);
  eraseDeadValues();

  SmallVector<Attribute> keptNames;
  SmallVector<DimList> renumbered(names.size());
  for (unsigned dim : indexNeededDims(schedule != nullptr).list()) {
    renumbered[dim].push_back(keptNames.size());
    keptNames.push_back(names[dim]);
  }

  SmallVector<Value> values;
  SmallVector<AffineMap> maps;
  for (const Operand &operand : llvm::concat<Operand>(inputs, outputs)) {
    values.push_back(operand.value);
    maps.push_back(AffineMap::getMultiDimMapWithTargets(
        keptNames.size(), mapDims(operand.dims, renumbered),
        body.getContext()));
  }
  ValueRange destinations = ValueRange(values).take_back(outputs.size());
  auto op = GenericOp::create(outer, body.getLoc(), destinations.getTypes(),
                              ValueRange(values).take_front(inputs.size()),
                              destinations, body.getArrayAttr(keptNames),
                              body.getAffineMapArrayAttr(maps), schedule);
  op.getRegion().push_back(block.release());
  return op;
}

GenericOp
GenericBuilder::createReshaped(GenericOp source, ArrayRef<DimList> dimMap,
                               function_ref<Value(OpOperand &)> reshape) {
  auto getDims = [&](OpOperand &operand) {
    return mapDims(source.getIndexingDims(operand), dimMap);
  };
  IRMapping mapping;
  for (auto [input, argument] : llvm::zip_equal(
           source.getInputsMutable(), source.getBody()->getArguments()))
    mapping.map(argument, addInput(reshape(input), getDims(input)));
  inlineBody(source, dimMap, mapping);
  for (OpOperand &output : source.getOutputsMutable())
    addOutput(mapping.lookup(source.getYieldedValue(output)),
              getElementTypeOrSelf(output.get()), getDims(output));
  return create();
}
