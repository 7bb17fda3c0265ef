//===- NormToLinalg.cpp - The portable lowering ---------------------------===//
//
// It shares only generalization with the GPU lowering, and reduces by the plain
// formulas, so that each can check the other.
//
// Expects: norm ops on tensors.
// Ensures: none is left.
//
//===----------------------------------------------------------------------===//

#include "NormToLinalg.h"

#include "../Constants.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassManager.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Schedules.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"
#include "norm/Dialect/Norm/Transforms/Windows.h"

namespace mlir::norm {
#define GEN_PASS_DEF_CONVERTNORMTOLINALGPASS
#include "norm/Conversion/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

/// `arith` takes only signless integers.
static Value bitcastElements(ImplicitLocOpBuilder &builder, Value value,
                             Type elementType) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || type.getElementType() == elementType)
    return value;
  return tensor::BitcastOp::create(builder, type.clone(elementType), value);
}

namespace {
/// Lowers a generic that does not reduce, or that yields just one reduction.
class PieceLowering {
public:
  PieceLowering(GenericOp op, bool accumulateInF64)
      : op(op), builder(op.getLoc(), op),
        maps(op.getIndexingMaps().getAsValueRange<AffineMapAttr>()),
        sizes(op.createSizes(builder)) {
    for (Value input : op.getInputs())
      inputs.push_back(
          bitcastElements(builder, input, getBodyType(input.getType())));
    for (ReduceOp only : op.getOps<ReduceOp>()) {
      reduce = only;
      accumulatorType = accumulateInF64 && reduce.getValueType().isF32()
                            ? builder.getF64Type()
                            : reduce.getValueType();
    }
  }

  SmallVector<Value> run() {
    return reduce ? lowerReduction() : lowerElementwise();
  }

private:
  /// Takes the operands of a reduction and the elements of `statistics`.
  using Term = function_ref<Value(ValueRange, ValueRange)>;

  Value createEmpty(OpOperand &output, Type elementType) {
    return tensor::EmptyOp::create(
        builder,
        llvm::map_to_vector(op.getIndexingDims(output),
                            [&](unsigned dim) { return sizes[dim]; }),
        elementType);
  }

  Value lowerWindow(WindowOp window) {
    SmallVector<Value> indices, extents;
    for (auto [dim, size] : llvm::enumerate(sizes)) {
      indices.push_back(linalg::IndexOp::create(builder, dim));
      extents.push_back(
          getValueOrCreateConstantIndexOp(builder, op.getLoc(), size));
    }
    return createWindowSum(builder, window, indices, extents, /*isActive=*/{},
                           [&](unsigned number, ValueRange at) -> Value {
                             if (!isa<TensorType>(inputs[number].getType()))
                               return inputs[number];
                             return tensor::ExtractOp::create(
                                 builder, inputs[number], at);
                           });
  }

  IRMapping cloneArithmetic(ValueRange arguments) {
    IRMapping mapping;
    mapping.map(op.getBody()->getArguments(), arguments);
    for (Operation &inner : op.getBody()->without_terminator())
      if (auto window = dyn_cast<WindowOp>(inner))
        mapping.map(window.getResult(), lowerWindow(window));
      else if (!isa<ReduceOp>(inner))
        builder.clone(inner, mapping);
    return mapping;
  }

  ValueRange createGeneric(ValueRange ins, ValueRange outs,
                           ArrayRef<AffineMap> indexing, DimSet reduced,
                           function_ref<SmallVector<Value>(ValueRange)> body) {
    SmallVector<utils::IteratorType> iterators(indexing.front().getNumDims(),
                                               utils::IteratorType::parallel);
    for (unsigned dim : reduced.list())
      iterators[dim] = utils::IteratorType::reduction;
    return linalg::GenericOp::create(
               builder, outs.getTypes(), ins, outs, indexing, iterators,
               [&](OpBuilder &, Location, ValueRange arguments) {
                 linalg::YieldOp::create(builder, body(arguments));
               })
        .getResults();
  }

  SmallVector<Value> lowerElementwise() {
    SmallVector<Value> outs;
    for (OpOperand &output : op.getOutputsMutable())
      outs.push_back(createEmpty(output, getBodyType(output.get().getType())));
    SmallVector<Value> results =
        createGeneric(inputs, outs, maps, {}, [&](ValueRange arguments) {
          IRMapping mapping = cloneArithmetic(arguments);
          return llvm::map_to_vector(
              op.getBody()->back().getOperands(),
              [&](Value value) { return mapping.lookup(value); });
        });
    for (auto [result, type] : llvm::zip_equal(results, op.getResultTypes()))
      result = castTensor(
          builder, op.getLoc(),
          bitcastElements(builder, result, getElementTypeOrSelf(type)), type);
    return results;
  }

  Value convert(Value value, Type type) {
    return convertScalarToDtype(builder, op.getLoc(), value, type,
                                /*isUnsignedCast=*/false);
  }

  Value constant(double value) {
    return arith::ConstantOp::create(
        builder, builder.getFloatAttr(accumulatorType, value));
  }

  Value position(int64_t value) {
    return arith::ConstantIntOp::create(builder, value, 64);
  }

  Value compare(arith::CmpFPredicate predicate, Value lhs, Value rhs) {
    return arith::CmpFOp::create(builder, predicate, lhs, rhs);
  }

  Value isNaN(Value value) {
    return compare(arith::CmpFPredicate::UNO, value, value);
  }

  Value select(Value condition, Value ifTrue, Value ifFalse) {
    return arith::SelectOp::create(builder, condition, ifTrue, ifFalse);
  }

  /// Steps a state, from `identity`, over the reduced dims. `step` takes the
  /// operands of the reduction, and then the elements of `statistics` and of
  /// the state. `statistics` are shaped as the result.
  ValueRange
  accumulate(ValueRange identity, ValueRange statistics,
             function_ref<SmallVector<Value>(ValueRange, ValueRange)> step) {
    auto inits = llvm::map_to_vector(identity, [&](Value field) {
      return linalg::FillOp::create(
                 builder, field,
                 createEmpty(op.getOutputsMutable()[0], field.getType()))
          .getResult(0);
    });
    SmallVector<Value> ins = inputs;
    llvm::append_range(ins, statistics);
    SmallVector<AffineMap> indexing(ArrayRef(maps).take_front(inputs.size()));
    indexing.append(statistics.size() + inits.size(), maps.back());
    return createGeneric(
        ins, inits, indexing, DimSet(reduce.getDimList()),
        [&](ValueRange arguments) {
          IRMapping mapping = cloneArithmetic(arguments);
          auto operands =
              llvm::map_to_vector(reduce.getInputs(), [&](Value input) {
                Value operand = mapping.lookup(input);
                return input.getType().isInteger()
                           ? operand
                           : convert(operand, accumulatorType);
              });
          return step(operands, arguments.drop_front(inputs.size()));
        });
  }

  template <typename CombineOp>
  Value combine(Value identity, ValueRange statistics, Term term) {
    return accumulate(
        identity, statistics, [&](ValueRange operands, ValueRange rest) {
          return SmallVector<Value>{
              CombineOp::create(builder, rest.back(), term(operands, rest))};
        })[0];
  }

  static Value getFirst(ValueRange operands, ValueRange) { return operands[0]; }

  Value sum(ValueRange statistics, Term term) {
    return combine<arith::AddFOp>(constant(0), statistics, term);
  }

  Value findLargest() {
    return combine<arith::MaximumFOp>(constant(-kInfinity), {}, getFirst);
  }

  /// Computes a tensor of `type` from `ins`, which are shaped as the result or
  /// are scalars.
  Value map(ValueRange ins, Type type, function_ref<Value(ValueRange)> body) {
    AffineMap identity =
        builder.getMultiDimIdentityMap(maps.back().getNumResults());
    auto indexing = llvm::map_to_vector(ins, [&](Value input) {
      return isa<TensorType>(input.getType())
                 ? identity
                 : AffineMap::get(identity.getNumDims(), 0, op.getContext());
    });
    indexing.push_back(identity);
    return createGeneric(ins, createEmpty(op.getOutputsMutable()[0], type),
                         indexing, {}, [&](ValueRange arguments) {
                           return SmallVector<Value>{
                               convert(body(arguments), type)};
                         })[0];
  }

  Value divide(Value total, Value count, Type type) {
    return map({total, count}, type, [&](ValueRange elements) {
      return arith::DivFOp::create(builder, elements[0], elements[1]);
    });
  }

  /// From the type of the accumulator to that of the result.
  Value narrow(Value total) {
    if (accumulatorType == reduce.getValueType())
      return total;
    return map(total, reduce.getValueType(),
               [](ValueRange elements) { return elements[0]; });
  }

  Value countElements() {
    OpFoldResult count = createProduct(
        builder, op.getLoc(),
        llvm::map_to_vector(reduce.getDimList(),
                            [&](unsigned dim) { return sizes[dim]; }));
    return convert(arith::IndexCastOp::create(builder, builder.getI64Type(),
                                              getValueOrCreateConstantIndexOp(
                                                  builder, op.getLoc(), count)),
                   accumulatorType);
  }

  SmallVector<Value> lowerMoments() {
    bool isPooled = reduce.getKind() == ReduceKind::PooledMoments;
    auto weigh = [&](ValueRange operands, Value value) -> Value {
      return isPooled ? arith::MulFOp::create(builder, operands[0], value)
                      : value;
    };
    unsigned number = isPooled ? 1 : 0;
    Value count = isPooled ? sum({}, getFirst) : countElements();
    Value total = sum({}, [&](ValueRange operands, ValueRange) {
      return weigh(operands, operands[number]);
    });
    Value mean = divide(total, count, accumulatorType);
    Value squares = sum(mean, [&](ValueRange operands, ValueRange statistics) {
      Value deviation =
          arith::SubFOp::create(builder, operands[number], statistics[0]);
      Value square = arith::MulFOp::create(builder, deviation, deviation);
      return weigh(operands, isPooled ? arith::AddFOp::create(
                                            builder, operands[2], square)
                                      : square);
    });
    return {narrow(mean), divide(squares, count, reduce.getValueType())};
  }

  SmallVector<Value> lowerExpSum() {
    Value largest = findLargest();
    Value total = sum(largest, [&](ValueRange operands, ValueRange statistics) {
      Value term = select(
          compare(arith::CmpFPredicate::OEQ, operands[0], constant(-kInfinity)),
          constant(0),
          math::ExpOp::create(
              builder,
              arith::SubFOp::create(builder, operands[0], statistics[0])));
      for (Value weight : operands.drop_front())
        term = arith::MulFOp::create(builder, term, weight);
      return term;
    });
    return {map({largest, total}, reduce.getValueType(),
                [&](ValueRange elements) {
                  return select(isNaN(elements[1]), elements[1], elements[0]);
                }),
            narrow(total)};
  }

  /// The position of the element that a `linalg.generic` is at.
  Value locate() {
    Value place = arith::ConstantIndexOp::create(builder, 0);
    for (unsigned dim : reduce.getDimList()) {
      Value size =
          getValueOrCreateConstantIndexOp(builder, op.getLoc(), sizes[dim]);
      Value start = builder.createOrFold<arith::MulIOp>(place, size);
      place = builder.createOrFold<arith::AddIOp>(
          linalg::IndexOp::create(builder, dim), start);
    }
    return arith::IndexCastOp::create(builder, builder.getI64Type(), place);
  }

  SmallVector<Value> lowerArgMax() {
    Value nowhere = position(std::numeric_limits<int64_t>::max());
    ValueRange best = accumulate(
        {constant(-kInfinity), nowhere}, {},
        [&](ValueRange operands, ValueRange state) -> SmallVector<Value> {
          Value value = operands[0];
          Value place = operands.size() > 1 ? operands[1] : locate();
          Value isEarlier = arith::CmpIOp::create(
              builder, arith::CmpIPredicate::slt, place, state[1]);
          Value beatsNaN =
              arith::AndIOp::create(builder, isNaN(value), isEarlier);
          Value beatsNumber = select(
              compare(arith::CmpFPredicate::OEQ, value, state[0]), isEarlier,
              compare(arith::CmpFPredicate::UGT, value, state[0]));
          Value wins = select(isNaN(state[0]), beatsNaN, beatsNumber);
          return {select(wins, value, state[0]), select(wins, place, state[1])};
        });
    return {narrow(best[0]),
            map(best[1], nowhere.getType(), [&](ValueRange elements) {
              return select(arith::CmpIOp::create(builder,
                                                  arith::CmpIPredicate::eq,
                                                  elements[0], nowhere),
                            position(0), elements[0]);
            })};
  }

  SmallVector<Value> lowerReduction() {
    ReduceKind kind = reduce.getKind();
    if (isMoments(kind))
      return lowerMoments();
    if (isExpSum(kind))
      return lowerExpSum();
    if (isArgMax(kind))
      return lowerArgMax();
    if (kind == ReduceKind::Max)
      return {narrow(findLargest())};
    if (accumulatorType.isInteger())
      return {combine<arith::AddIOp>(
          arith::ConstantIntOp::create(builder, accumulatorType, 0), {},
          getFirst)};
    Value total = sum({}, getFirst);
    return {kind == ReduceKind::Mean
                ? divide(total, countElements(), reduce.getValueType())
                : narrow(total)};
  }

  GenericOp op;
  ImplicitLocOpBuilder builder;
  ReduceOp reduce;
  Type accumulatorType;
  SmallVector<AffineMap> maps;
  SmallVector<OpFoldResult> sizes;
  SmallVector<Value> inputs;
};

struct ConvertNormToLinalg
    : norm::impl::ConvertNormToLinalgPassBase<ConvertNormToLinalg> {
  using Base::Base;

  static OpPassManager buildPreparation() {
    OpPassManager pipeline(func::FuncOp::getOperationName());
    pipeline.addPass(createNormGeneralizePass());
    return pipeline;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry
        .insert<linalg::LinalgDialect, math::MathDialect, scf::SCFDialect>();
    buildPreparation().getDependentDialects(registry);
  }

  void runOnOperation() override {
    OpPassManager preparation = buildPreparation();
    if (failed(runPipeline(preparation, getOperation())))
      return signalPassFailure();

    IRRewriter rewriter(&getContext());
    WalkResult walk = getOperation().walk([&](GenericOp op) -> WalkResult {
      return lowerToLinalg(rewriter, op, accumulateInF64);
    });
    if (walk.wasInterrupted() || failed(resolveSizes(getOperation())))
      signalPassFailure();
  }
};
} // namespace

LogicalResult mlir::norm::lowerToLinalg(RewriterBase &rewriter, GenericOp op,
                                        bool accumulateInF64) {
  if (!op.hasPureTensorSemantics())
    return op.emitOpError("can be lowered to linalg only on tensors");
  for (GenericOp piece : separateReductions(rewriter, op))
    rewriter.replaceOp(piece, PieceLowering(piece, accumulateInF64).run());
  return success();
}
