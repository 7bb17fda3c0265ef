//===- CollapseDims.cpp - Give a generic the fewest dims ------------------===//
//
// The rank that a user happens to write says nothing about memory. After this
// pass, ops that differ only in it get the same schedule.
//
// Expects: generics on tensors, already fused.
// Ensures: an op with no schedule and no static size of 0 indexes its operands
// in the order of their memory. It has no unit dim, and no two dims that every
// operand and every reduction treats as one.
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "norm/Dialect/Norm/IR/BodyAnalysis.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Geometry.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMCOLLAPSEDIMSPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

static SmallVector<int64_t> getStaticShape(GenericOp op, OpOperand &operand) {
  SmallVector<int64_t> sizes = op.getStaticSizes();
  return llvm::map_to_vector(op.getIndexingDims(operand),
                             [&](unsigned dim) { return sizes[dim]; });
}

/// Takes in the sizes that only the op's other operands declare.
static Geometry getGeometry(GenericOp op, OpOperand &operand) {
  Geometry geometry = Geometry::ofOperand(operand);
  geometry.refine(getStaticShape(op, operand));
  return geometry;
}

/// The axes from the largest stride to the smallest. A dynamic stride is taken
/// to be large, if another axis is known to be the one that runs along memory.
static SmallVector<int64_t> findMemoryOrder(ArrayRef<Geometry::Axis> axes) {
  constexpr int64_t kLarge = std::numeric_limits<int64_t>::max();
  auto getStride = [&](int64_t axis) {
    auto stride = dyn_cast<AffineConstantExpr>(axes[axis].stride);
    return stride && stride != 0 ? stride.getValue() : kLarge;
  };
  auto order = llvm::to_vector(llvm::seq<int64_t>(axes.size()));
  auto places = llvm::filter_to_vector<4>(
      order, [&](int64_t axis) { return axes[axis].size != 1; });
  auto strides = llvm::map_to_vector(places, getStride);
  if (llvm::is_contained(strides, kLarge) && !llvm::is_contained(strides, 1))
    return order;
  auto sorted = places;
  llvm::sort(sorted, [&](int64_t lhs, int64_t rhs) {
    return std::pair(-getStride(lhs), lhs) < std::pair(-getStride(rhs), rhs);
  });
  for (auto [place, axis] : llvm::zip_equal(places, sorted))
    order[place] = axis;
  return order;
}

static Value createEmpty(OpBuilder &builder, Value like,
                         ArrayRef<int64_t> order) {
  Location loc = like.getLoc();
  auto type = cast<RankedTensorType>(like.getType());
  SmallVector<Value> dynamicSizes;
  for (int64_t axis : order)
    if (type.isDynamicDim(axis))
      dynamicSizes.push_back(tensor::DimOp::create(builder, loc, like, axis));
  return tensor::EmptyOp::create(
      builder, loc, type.clone(applyPermutation(type.getShape(), order)),
      dynamicSizes);
}

/// Indexes each operand in the order of its memory. The transposes that this
/// adds undo the operands' layouts, and so bufferize to views.
static void followMemory(RewriterBase &rewriter, GenericOp op) {
  Location loc = op.getLoc();
  SmallVector<Attribute> maps(op.getIndexingMaps().getValue());
  for (auto [operand, map] : llvm::zip_equal(op->getOpOperands(), maps)) {
    if (!isa<TensorType>(operand.get().getType()))
      continue;
    Geometry geometry = Geometry::ofOperand(operand);
    SmallVector<int64_t> order = findMemoryOrder(geometry.getAxes());
    if (geometry.isPlain() || isIdentityPermutation(order))
      continue;
    map = AffineMapAttr::get(AffineMap::getMultiDimMapWithTargets(
        op.getNumDims(),
        applyPermutation(ArrayRef(op.getIndexingDims(operand)), order),
        op.getContext()));

    rewriter.setInsertionPoint(op);
    Value original = operand.get();
    Value ordered = createEmpty(rewriter, original, order);
    if (op.isDpsInput(&operand)) {
      operand.set(
          linalg::TransposeOp::create(rewriter, loc, original, ordered, order)
              ->getResult(0));
      continue;
    }
    operand.set(ordered);
    Value result = op.getTiedOpResult(&operand);
    result.setType(ordered.getType());
    rewriter.setInsertionPointAfter(op);
    auto back = linalg::TransposeOp::create(rewriter, loc, result, original,
                                            invertPermutationVector(order));
    result.replaceAllUsesExcept(back->getResult(0), back);
  }
  op.setIndexingMapsAttr(rewriter.getArrayAttr(maps));
}

/// The dims that lead the largest operand of an op that reduces.
static DimSet findRowDims(GenericOp op, const BodyAnalysis &analysis) {
  DimList largest;
  for (OpOperand &operand : op->getOpOperands())
    if (op.getIndexingDims(operand).size() >= largest.size())
      largest = op.getIndexingDims(operand);
  DimSet within = analysis.getClosedDims().empty() ? analysis.getReducedDims()
                                                   : analysis.getClosedDims();
  if (within.empty())
    return {};
  return DimSet(ArrayRef(largest).take_until(
      [&](unsigned dim) { return within.contains(dim); }));
}

/// Sorts the dims that are kept into runs that can each become one dim.
static SmallVector<DimList> findRuns(GenericOp op, bool batchInvariant) {
  BodyAnalysis analysis(op);
  DimSet rows = batchInvariant ? findRowDims(op, analysis) : DimSet();
  SmallVector<int64_t> sizes = op.getStaticSizes();
  auto isKept = [&](unsigned dim) {
    return sizes[dim] != 1 || rows.contains(dim);
  };

  // For each operand, the kept dim that each one can be merged with.
  constexpr unsigned kNone = GenericOp::kMaxDims;
  SmallVector<llvm::SmallDenseMap<unsigned, unsigned>, 0> successors;
  for (OpOperand &operand : op->getOpOperands()) {
    DimList dims = op.getIndexingDims(operand);
    if (dims.empty())
      continue;
    Geometry geometry = getGeometry(op, operand);
    auto &successor = successors.emplace_back();
    std::optional<size_t> outer;
    for (auto [axis, dim] : llvm::enumerate(dims)) {
      if (!isKept(dim))
        continue;
      // Whether strided rows are contiguous can depend on their number.
      if (outer && geometry.getAxes()[*outer].isPacked &&
          (geometry.isPlain() || !rows.contains(dims[*outer])))
        successor[dims[*outer]] = dim;
      successor[dim] = kNone;
      outer = axis;
    }
  }

  // A position counts through an op's dims as they are listed.
  auto keepsPositions = [&](const DimList &dims, unsigned outer,
                            unsigned inner) {
    DimList listed = llvm::filter_to_vector<4>(dims, isKept);
    unsigned *first = llvm::find(listed, outer),
             *second = llvm::find(listed, inner);
    return second == listed.end() ? first == listed.end() : first + 1 == second;
  };
  auto follows = [&](unsigned outer, unsigned inner) {
    return llvm::all_of(successors,
                        [&](const auto &successor) {
                          return successor.contains(outer)
                                     ? successor.lookup(outer) == inner
                                     : !successor.contains(inner);
                        }) &&
           llvm::all_of(analysis.getReductions(),
                        [&](BodyAnalysis::Reduction reduction) {
                          return reduction.op.getKind() == ReduceKind::ArgMax
                                     ? keepsPositions(reduction.op.getDimList(),
                                                      outer, inner)
                                     : reduction.over.contains(outer) ==
                                           reduction.over.contains(inner);
                        }) &&
           llvm::all_of(analysis.getWindows(), [&](WindowOp window) {
             return keepsPositions(window.getDimList(), outer, inner);
           });
  };

  DimList dims = llvm::filter_to_vector<4>(llvm::seq(op.getNumDims()), isKept);
  SmallVector<DimList> runs;
  for (unsigned first : dims) {
    if (llvm::any_of(dims, [&](unsigned dim) { return follows(dim, first); }))
      continue;
    DimList &run = runs.emplace_back();
    for (const unsigned *next = &first; next != dims.end();
         next = llvm::find_if(
             dims, [&](unsigned dim) { return follows(run.back(), dim); }))
      run.push_back(*next);
  }
  return runs;
}

static GenericOp collapse(RewriterBase &rewriter, GenericOp op,
                          ArrayRef<DimList> runs) {
  Location loc = op.getLoc();
  SmallVector<OpFoldResult> sizes = op.createSizes(rewriter);
  auto getSizes = [&](ArrayRef<unsigned> dims) {
    return llvm::map_to_vector(dims, [&](unsigned dim) { return sizes[dim]; });
  };

  GenericBuilder generic(rewriter, loc);
  SmallVector<DimList> dimMap(op.getNumDims());
  DimSet lastOfRun;
  for (const DimList &run : runs) {
    unsigned merged =
        generic.addDim(op.getDimName(run.front()),
                       createProduct(rewriter, loc, getSizes(run)));
    for (unsigned dim : run)
      dimMap[dim] = {merged};
    lastOfRun.insert(run.back());
  }
  auto getGroups = [&](ArrayRef<unsigned> dims) {
    return groupUnitAxes(llvm::map_to_vector(
        dims, [&](unsigned dim) { return lastOfRun.contains(dim); }));
  };

  auto collapseInput = [&](OpOperand &input) {
    DimList dims = op.getIndexingDims(input);
    Value tensor = input.get();
    if (dims.empty())
      return tensor;
    // The view may rest on sizes that only the op's other operands declare.
    if (!Geometry::ofTensor(tensor).isPlain())
      tensor = castTensor(
          rewriter, loc, tensor,
          cast<ShapedType>(tensor.getType()).clone(getStaticShape(op, input)));
    return collapseTensor(rewriter, loc, tensor, getGroups(dims));
  };
  GenericOp collapsed = generic.createReshaped(op, dimMap, collapseInput);
  SmallVector<Value> results = collapsed.getResults();
  for (auto [result, output] :
       llvm::zip_equal(results, op.getOutputsMutable())) {
    DimList dims = op.getIndexingDims(output);
    result =
        expandTensor(rewriter, loc, result, getGroups(dims), getSizes(dims));
  }
  replaceWithCasts(rewriter, op, results);
  return collapsed;
}

GenericOp mlir::norm::collapseDims(RewriterBase &rewriter, GenericOp op,
                                   bool batchInvariant) {
  // A reshape cannot merge a static 0 with a dynamic size.
  if (!isRewritable(op) || llvm::is_contained(op.getStaticSizes(), 0))
    return op;
  followMemory(rewriter, op);
  SmallVector<DimList> runs = findRuns(op, batchInvariant);
  rewriter.setInsertionPoint(op);
  return runs.size() == op.getNumDims() ? op : collapse(rewriter, op, runs);
}

namespace {
struct CollapseDims : norm::impl::NormCollapseDimsPassBase<CollapseDims> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.insert<linalg::LinalgDialect>();
  }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk(
        [&](GenericOp op) { collapseDims(rewriter, op, batchInvariant); });
    if (failed(resolveSizes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
