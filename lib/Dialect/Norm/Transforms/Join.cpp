//===- Join.cpp - Two generics as one -------------------------------------===//
//
// The results that pass between the ops decide whether a join is right. Shared
// inputs only say which of the remaining dims had best be one: the dim that a
// mean removes and the dim that it is then subtracted along, for instance.
//
//===----------------------------------------------------------------------===//

#include "Join.h"

#include "Fusion.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

using namespace mlir;
using namespace mlir::norm;

//===----------------------------------------------------------------------===//
// The ops in between
//===----------------------------------------------------------------------===//

FailureOr<SetVector<Operation *>>
mlir::norm::findOpsInTheWay(Operation *producer, Operation *consumer) {
  Block *block = producer->getBlock();
  if (consumer->getBlock() != block)
    return failure();
  SetVector<Operation *> dependents;
  dependents.insert(producer);
  for (size_t next = 0; next < dependents.size(); ++next) {
    Operation *dependent = dependents[next];
    for (Operation *user : dependent->getUsers()) {
      Operation *op = block->findAncestorOpInBlock(*user);
      if (op == consumer && dependent != producer &&
          stripUnitReshapes(dependent->getResult(0)).getDefiningOp() !=
              producer)
        return failure();
      if (!op || !op->isBeforeInBlock(consumer))
        continue;
      if (!isMemoryEffectFree(op))
        return failure();
      dependents.insert(op);
    }
  }
  SmallVector<Operation *> ops(llvm::drop_begin(dependents));
  llvm::sort(ops, [](Operation *lhs, Operation *rhs) {
    return lhs->isBeforeInBlock(rhs);
  });
  return SetVector<Operation *>(ops.begin(), ops.end());
}

void mlir::norm::moveBelow(RewriterBase &rewriter, ArrayRef<Operation *> ops,
                           Operation *anchor) {
  for (Operation *op : llvm::reverse(ops))
    rewriter.moveOpAfter(op, anchor);
}

static size_t countLongAxes(Value tensor) {
  ArrayRef<int64_t> shape = cast<ShapedType>(tensor.getType()).getShape();
  return shape.size() - llvm::count(shape, 1);
}

bool mlir::norm::isUnitReshape(Operation *op) {
  return isa_and_nonnull<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op) &&
         countLongAxes(op->getOperand(0)) == countLongAxes(op->getResult(0));
}

Value mlir::norm::stripUnitReshapes(Value tensor) {
  while (isUnitReshape(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

SmallVector<Operation *> mlir::norm::findReaders(Value tensor) {
  SmallVector<Operation *> readers;
  for (Operation *user : tensor.getUsers()) {
    if (isUnitReshape(user))
      readers.append(findReaders(user->getResult(0)));
    else
      readers.push_back(user);
  }
  return readers;
}

//===----------------------------------------------------------------------===//
// Matching dims
//===----------------------------------------------------------------------===//

Join::Side::Side(GenericOp op)
    : op(op), analysis(op), sizes(op.getStaticSizes()), matches(sizes.size()),
      joinedDims(sizes.size()) {}

DimSet Join::Side::map(DimSet dims) const {
  return DimSet(mapDims(dims.list(), joinedDims));
}

bool Join::Side::hasOwnDims() const {
  return !llvm::all_of_zip(matches, sizes,
                           [](std::optional<unsigned> match, int64_t size) {
                             return match || size == 1;
                           });
}

/// The dims that index the axes of size 1 in `operand`, or else the others.
static DimList selectDims(OpOperand &operand, bool areUnit) {
  DimList dims;
  for (auto [dim, size] : llvm::zip_equal(
           cast<GenericOp>(operand.getOwner()).getIndexingDims(operand),
           cast<ShapedType>(operand.get().getType()).getShape()))
    if ((size == 1) == areUnit)
      dims.push_back(dim);
  return dims;
}

/// Gives false, and matches nothing, if that would undo an earlier match.
bool Join::link(OpOperand &input, OpOperand &source) {
  auto canMatch = [&](unsigned made, unsigned read) {
    return first.matches[made] == read ||
           (!first.matches[made] && !second.matches[read] &&
            succeeded(
                verifyCompatibleDims({first.sizes[made], second.sizes[read]})));
  };
  if (!llvm::all_of_zip(selectDims(source, /*areUnit=*/false),
                        selectDims(input, /*areUnit=*/false), canMatch))
    return false;
  for (bool areUnit : {false, true}) {
    for (auto [made, read] :
         llvm::zip(selectDims(source, areUnit), selectDims(input, areUnit))) {
      if (!canMatch(made, read))
        continue;
      first.matches[made] = read;
      second.matches[read] = made;
    }
  }
  links.push_back({&input, &source});
  return true;
}

/// The largest go first, so that a shared gain cannot turn the rest sideways.
void Join::linkSharedInputs() {
  SmallVector<OpOperand *> inputs;
  for (OpOperand &input : second.op.getInputsMutable())
    if (isa<TensorType>(input.get().getType()))
      inputs.push_back(&input);
  llvm::sort(inputs, [](OpOperand *lhs, OpOperand *rhs) {
    return std::pair(countLongAxes(rhs->get()), lhs->getOperandNumber()) <
           std::pair(countLongAxes(lhs->get()), rhs->getOperandNumber());
  });
  for (OpOperand *input : inputs)
    for (OpOperand &source : first.op.getInputsMutable())
      if (stripUnitReshapes(source.get()) == stripUnitReshapes(input->get()) &&
          link(*input, source))
        break;
}

void Join::numberDims() {
  isFirstHost = first.hasOwnDims() || reduces(first.op);
  Side &host = isFirstHost ? first : second;
  Side &guest = isFirstHost ? second : first;
  unsigned count = 0;
  for (DimList &joined : host.joinedDims)
    joined = {count++};
  for (auto [joined, match] : llvm::zip_equal(guest.joinedDims, guest.matches))
    joined = {match ? *match : count++};
}

Join::Join(GenericOp producer, GenericOp consumer)
    : first(producer), second(consumer) {
  for (OpOperand &input : consumer.getInputsMutable())
    if (auto result = dyn_cast<OpResult>(stripUnitReshapes(input.get()));
        result && result.getOwner() == producer)
      isInPlace &= link(input, *producer.getTiedOpOperand(result));
  linkSharedInputs();
  numberDims();
}

bool Join::sharesFullTensor() const {
  size_t longDims = first.sizes.size() - llvm::count(first.sizes, 1);
  return !first.hasOwnDims() && !second.hasOwnDims() &&
         llvm::any_of(links, [&](const Link &link) {
           return countLongAxes(link.source->get()) >= longDims;
         });
}

//===----------------------------------------------------------------------===//
// Building the op
//===----------------------------------------------------------------------===//

/// The value in the first op's body that `source` reads or is given.
Value Join::getElement(OpOperand &source) {
  return first.op.isDpsInit(&source)
             ? first.op.getYieldedValue(source)
             : first.op.getBody()->getArgument(source.getOperandNumber());
}

/// The first op's sizes win, since the second's may come from its results.
void Join::addDims(OpBuilder &builder, GenericBuilder &generic) {
  SmallVector<OpFoldResult> sizes(first.sizes.size() + second.sizes.size());
  for (Side *side : {&first, &second})
    for (auto [joined, size, known] : llvm::zip_equal(
             side->joinedDims, side->op.createSizes(builder), side->sizes))
      if (!sizes[joined[0]] || ShapedType::isStatic(known))
        sizes[joined[0]] = size;

  unsigned count = 0;
  for (Side *side : {isFirstHost ? &first : &second, //
                     isFirstHost ? &second : &first})
    for (auto [dim, joined] : llvm::enumerate(side->joinedDims))
      if (joined[0] == count)
        generic.addDim(side->op.getDimName(dim), sizes[count++]);
}

/// The dims of size 1 that a reshape dropped on the way to the second op. Its
/// values now vary over them, so its outputs need them.
DimList Join::findLostDims() {
  DimSet lost;
  for (auto [input, source] : links)
    lost |= first.map(first.analysis.getDims(getElement(*source))) -
            second.map(DimSet(second.op.getIndexingDims(*input)));
  return lost.list();
}

/// A reduction and the values that it is applied to must see one rounding of a
/// product. Softmax would otherwise exponentiate what the rounding left out.
static void keepRounding(Value value) {
  if (auto product = value.getDefiningOp<arith::MulFOp>())
    product.setFastmath(product.getFastmath() &
                        ~arith::FastMathFlags::contract);
}

Join::Joined Join::create(OpBuilder &builder, bool replacesFirst) {
  // This comes before the sizes, which add readers.
  auto kept =
      llvm::filter_to_vector<4>(first.op.getResults(), [&](Value result) {
        return replacesFirst &&
               llvm::any_of(findReaders(result), [&](Operation *reader) {
                 return reader != second.op;
               });
      });
  Location loc = (isFirstHost ? first : second).op.getLoc();
  GenericBuilder generic(builder, loc);
  addDims(builder, generic);
  IRMapping mapping;
  generic.inlineBody(first.op, first.joinedDims, mapping);
  for (auto [input, source] : links) {
    Value element = mapping.lookup(getElement(*source));
    if (reduces(second.op))
      keepRounding(element);
    mapping.map(second.op.getBody()->getArgument(input->getOperandNumber()),
                element);
  }
  generic.inlineBody(second.op, second.joinedDims, mapping);

  Joined joined;
  auto addOutput = [&](Side &side, OpResult result, ArrayRef<unsigned> lost) {
    OpOperand &output = *side.op.getTiedOpOperand(result);
    Value element = mapping.lookup(side.op.getYieldedValue(output));
    DimList own = mapDims(side.op.getIndexingDims(output), side.joinedDims);
    DimList dims = (DimSet(lost) - DimSet(own)).list();
    dims.append(own);
    if (dims == own)
      generic.addOutput(element, output.get(), dims);
    else
      generic.addOutput(element, getElementTypeOrSelf(result), dims);
    joined.replaced.push_back(result);
  };
  DimList lost = findLostDims();
  for (OpResult result : second.op.getResults())
    if (!result.use_empty())
      addOutput(second, result, lost);
  for (OpResult result : kept)
    addOutput(first, result, {});
  joined.op = generic.create();

  for (auto [result, old] :
       llvm::zip_equal(joined.op.getResults(), joined.replaced)) {
    int64_t rank = cast<ShapedType>(old.getType()).getRank();
    SmallVector<bool> isKept(cast<ShapedType>(result.getType()).getRank());
    std::fill(isKept.end() - rank, isKept.end(), true);
    joined.replacements.push_back(
        castTensor(builder, loc,
                   collapseTensor(builder, loc, result, groupUnitAxes(isKept)),
                   old.getType()));
  }
  return joined;
}
