//===- ReduceOps.cpp - Reductions over dims and over threads --------------===//

#include "DimNames.h"
#include "norm/Dialect/Norm/IR/Norm.h"

using namespace mlir;
using namespace mlir::norm;

bool mlir::norm::isMoments(ReduceKind kind) {
  return kind == ReduceKind::Moments || kind == ReduceKind::PooledMoments;
}

static unsigned countOperands(ReduceKind kind) {
  return kind == ReduceKind::PooledMoments ? 3 : 1;
}

static unsigned countResults(ReduceKind kind) {
  return isMoments(kind) ? 2 : 1;
}

unsigned mlir::norm::getStateSize(ReduceKind kind) {
  return isMoments(kind) ? 3 : 1;
}

//===----------------------------------------------------------------------===//
// ReduceOp
//===----------------------------------------------------------------------===//

void ReduceOp::build(OpBuilder &builder, OperationState &state, ReduceKind kind,
                     ValueRange inputs, ArrayAttr dims) {
  build(builder, state,
        SmallVector<Type>(countResults(kind), builder.getF32Type()), kind,
        inputs, dims);
}

ParseResult ReduceOp::parse(OpAsmParser &parser, OperationState &state) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef keyword;
  if (parser.parseKeyword(&keyword))
    return failure();
  std::optional<ReduceKind> kind = symbolizeReduceKind(keyword);
  if (!kind)
    return parser.emitError(loc) << "unknown reduction '" << keyword << "'";

  Properties &properties = state.getOrAddProperties<Properties>();
  properties.kind = ReduceKindAttr::get(parser.getContext(), *kind);
  Type f32 = parser.getBuilder().getF32Type();
  state.types.assign(countResults(*kind), f32);
  SmallVector<OpAsmParser::UnresolvedOperand> inputs;
  return failure(parser.parseOperandList(inputs) ||
                 parser.resolveOperands(inputs, f32, state.operands) ||
                 parser.parseKeyword("over") ||
                 parseDimNames(parser, properties.dims) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void ReduceOp::print(OpAsmPrinter &printer) {
  printer << ' ' << stringifyEnum(getKind()) << ' ' << getInputs() << " over ";
  printDimNames(printer, getDims());
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
}

LogicalResult ReduceOp::verify() {
  ReduceKind kind = getKind();
  if (getNumOperands() != countOperands(kind) ||
      getNumResults() != countResults(kind))
    return emitOpError() << "expected " << stringifyEnum(kind) << " to take "
                         << countOperands(kind) << " and give "
                         << countResults(kind) << " values, but got "
                         << getNumOperands() << " and " << getNumResults();
  auto generic = cast<GenericOp>((*this)->getParentOp());
  for (Attribute name : getDims()) {
    if (!generic.findDim(name))
      return emitOpError() << "reduces over the unknown dim " << name;
    if (llvm::count(getDims(), name) > 1)
      return emitOpError() << "reduces over dim " << name << " twice";
  }
  return success();
}

//===----------------------------------------------------------------------===//
// AllReduceOp and AllReduceBlocksOp
//===----------------------------------------------------------------------===//

static LogicalResult verifyStates(Operation *op, ArrayAttr kinds,
                                  ValueRange states) {
  size_t want = 0;
  for (auto kind : kinds.getAsRange<ReduceKindAttr>())
    want += getStateSize(kind.getValue());
  if (want != states.size())
    return op->emitOpError() << "expected " << want
                             << " values of state, but got " << states.size();

  SmallVector<Type> vectors =
      llvm::filter_to_vector<6>(states.getTypes(), llvm::IsaPred<VectorType>);
  if (!llvm::all_equal(vectors))
    return op->emitOpError("expected all vectors to have the same length");
  return success();
}

LogicalResult AllReduceOp::verify() {
  return verifyStates(*this, getKinds(), getStates());
}

LogicalResult AllReduceBlocksOp::verify() {
  return verifyStates(*this, getKinds(), getStates());
}
