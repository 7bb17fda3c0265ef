//===- CollapseDims.cpp - Give a generic the fewest dims ------------------===//
//
// The rank that a user happens to write says nothing about memory. After this
// pass, ops that differ only in it get the same schedule.
//
// Expects: generics on tensors, already fused.
// Ensures: an op with no schedule and no static size of 0 has no unit dim, and
// no two dims that every operand and every reduction treats as one.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "norm/Dialect/Norm/IR/BodyAnalysis.h"
#include "norm/Dialect/Norm/Transforms/GenericBuilder.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMCOLLAPSEDIMSPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

/// Sorts the dims that are not unit into runs that can each become one dim.
static SmallVector<DimList> findRuns(GenericOp op) {
  SmallVector<int64_t> sizes = op.getStaticSizes();
  auto isNotUnit = [&](unsigned dim) { return sizes[dim] != 1; };
  SmallVector<DimList> indexings;
  for (OpOperand &operand : op->getOpOperands())
    indexings.push_back(
        llvm::filter_to_vector<4>(op.getIndexingDims(operand), isNotUnit));
  BodyAnalysis analysis(op);

  auto follows = [&](unsigned outer, unsigned inner) {
    return llvm::all_of(indexings,
                        [&](ArrayRef<unsigned> dims) {
                          const unsigned *found = llvm::find(dims, outer);
                          if (found == dims.end())
                            return !llvm::is_contained(dims, inner);
                          return found + 1 != dims.end() && found[1] == inner;
                        }) &&
           llvm::all_of(analysis.getReductions(), [&](const auto &reduction) {
             return reduction.over.contains(outer) ==
                    reduction.over.contains(inner);
           });
  };

  DimList dims =
      llvm::filter_to_vector<4>(llvm::seq(op.getNumDims()), isNotUnit);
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

static void collapse(RewriterBase &rewriter, GenericOp op,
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
    return dims.empty()
               ? input.get()
               : collapseTensor(rewriter, loc, input.get(), getGroups(dims));
  };
  SmallVector<Value> results =
      generic.createReshaped(op, dimMap, collapseInput).getResults();
  for (auto [result, output] :
       llvm::zip_equal(results, op.getOutputsMutable())) {
    DimList dims = op.getIndexingDims(output);
    result =
        expandTensor(rewriter, loc, result, getGroups(dims), getSizes(dims));
  }
  replaceWithCasts(rewriter, op, results);
}

namespace {
struct CollapseDims : norm::impl::NormCollapseDimsPassBase<CollapseDims> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](GenericOp op) {
      // A reshape cannot merge a static 0 with a dynamic size.
      if (op.getScheduleAttr() || !op.hasPureTensorSemantics() ||
          llvm::is_contained(op.getStaticSizes(), 0))
        return;
      SmallVector<DimList> runs = findRuns(op);
      rewriter.setInsertionPoint(op);
      if (runs.size() != op.getNumDims())
        collapse(rewriter, op, runs);
    });
    if (failed(resolveSizes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
