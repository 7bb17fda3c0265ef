//===- Generalize.cpp - Rewrite named ops as norm.generic -----------------===//
//
// Only the files in Formulas/ know what each named op computes. A new op needs
// a formula there, and nothing in any later pass.
//
// Ensures: no named op is left.
//
//===----------------------------------------------------------------------===//

#include "Formulas/Formula.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMGENERALIZEPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

void mlir::norm::populateGeneralizationPatterns(RewritePatternSet &patterns) {
  populateNormalizationFormulas(patterns);
  populateScalingFormulas(patterns);
  populateReductionFormulas(patterns);
  populateBackwardFormulas(patterns);
}

namespace {
struct Generalize : norm::impl::NormGeneralizePassBase<Generalize> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateGeneralizationPatterns(patterns);
    walkAndApplyPatterns(getOperation(), std::move(patterns));
    if (failed(resolveSizes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
