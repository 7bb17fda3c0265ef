//===- Outline.cpp - Move generics away from foreign ops ------------------===//
//
// The lowering turns a whole function into launches. So in a model that also
// has matrix products and the like, each run of generics gets a function of its
// own.
//
// Expects: fused generics on tensors.
// Ensures: a function is marked as foreign, or holds only what can be lowered.
//
//===----------------------------------------------------------------------===//

#include "HostFunction.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "norm/Dialect/Norm/IR/Norm.h"
#include "norm/Dialect/Norm/Transforms/Passes.h"
#include "norm/Dialect/Norm/Transforms/Sizes.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMOUTLINEPASS
#include "norm/Dialect/Norm/Transforms/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

using Cluster = SetVector<Operation *>;

static bool isForeign(Operation *op) {
  return !isLowerable(op) ||
         (isa<GenericOp>(op) && !isa<func::FuncOp>(op->getParentOp()) &&
          !isa<scf::ForallOp, scf::IfOp>(op->getParentOp()) &&
          op->getNumResults() > 0) ||
         (isa<func::FuncOp>(op) && op->getRegion(0).getBlocks().size() > 1);
}

/// The generics between two uses of their results by other ops.
static SmallVector<Cluster> findClusters(Block &block) {
  SmallVector<Cluster> clusters(1);
  auto isFromCluster = [&](Value value) {
    return clusters.back().contains(value.getDefiningOp());
  };
  auto usesCluster = [&](Operation *op) {
    return llvm::any_of(op->getOperands(), isFromCluster)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  for (Operation &op : block) {
    if (isLowerable(&op) &&
        ((isa<GenericOp>(op) && op.getNumResults() > 0) ||
         (isReshape(&op) && isFromCluster(op.getOperand(0)))))
      clusters.back().insert(&op);
    else if (op.walk(usesCluster).wasInterrupted())
      clusters.emplace_back();
  }
  if (clusters.back().empty())
    clusters.pop_back();
  return clusters;
}

namespace {
/// Copies a cluster into a new block, whose arguments are what it must be
/// given.
class ClusterCopier {
public:
  ClusterCopier(const Cluster &cluster, Block &body)
      : body(body), builder(cluster[0]->getContext()) {
    builder.setInsertionPointToEnd(&body);
    for (Operation *op : cluster)
      copy(op);
  }

  Value lookup(Value value) const { return mapping.lookup(value); }
  ArrayRef<Value> getArguments() const { return arguments; }

private:
  /// These cost nothing, and tell the selector about sizes.
  bool isFree(Operation *op) const {
    if (auto dim = dyn_cast<tensor::DimOp>(op))
      return mapping.contains(dim.getSource());
    return isLowerable(op) &&
           (isReshape(op) ||
            isa<affine::AffineApplyOp, arith::ConstantOp, tensor::EmptyOp>(op));
  }

  void copy(Operation *op) {
    for (Value operand : op->getOperands()) {
      if (mapping.contains(operand))
        continue;
      if (Operation *source = operand.getDefiningOp();
          source && isFree(source)) {
        copy(source);
        continue;
      }
      arguments.push_back(operand);
      mapping.map(operand,
                  body.addArgument(operand.getType(), operand.getLoc()));
    }
    builder.clone(*op, mapping);
  }

  Block &body;
  OpBuilder builder;
  IRMapping mapping;
  SmallVector<Value> arguments;
};
} // namespace

static void outlineCluster(const Cluster &cluster, const Twine &name,
                           SymbolTable &symbols) {
  SmallVector<Value> results;
  for (Operation *op : cluster)
    for (Value result : op->getResults())
      if (!llvm::all_of(result.getUsers(), [&](Operation *user) {
            return cluster.contains(user);
          }))
        results.push_back(result);

  ImplicitLocOpBuilder builder(cluster.back()->getLoc(), cluster.back());
  auto addFunction = [&](const Twine &ownName, FunctionType type) {
    auto function = func::FuncOp::create(builder.getLoc(), ownName.str(), type);
    function.setPrivate();
    symbols.insert(function);
    return function;
  };
  if (!results.empty()) {
    auto body = std::make_unique<Block>();
    ClusterCopier copier(cluster, *body);
    FunctionType type = builder.getFunctionType(body->getArgumentTypes(),
                                                ValueRange(results).getTypes());
    func::FuncOp declaration = addFunction(name + "_call", type),
                 callee = addFunction(name, type);
    declaration->setAttr(NormDialect::kForeignAttrName, builder.getUnitAttr());
    declaration->setAttr(NormDialect::kCalleeAttrName,
                         FlatSymbolRefAttr::get(callee));
    callee.getBody().push_back(body.release());
    auto call =
        func::CallOp::create(builder, declaration, copier.getArguments());

    builder.setInsertionPointToEnd(&callee.front());
    func::ReturnOp::create(builder,
                           llvm::map_to_vector(results, [&](Value result) {
                             return copier.lookup(result);
                           }));
    for (auto [result, returned] : llvm::zip_equal(results, call.getResults()))
      result.replaceAllUsesWith(returned);
  }
  for (Operation *op : llvm::reverse(cluster))
    op->erase();
}

namespace {
struct Outline : norm::impl::NormOutlinePassBase<Outline> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto findForeign = [](Operation *op) {
      return isForeign(op) ? WalkResult::interrupt() : WalkResult::advance();
    };
    if (!always && !module.walk(findForeign).wasInterrupted())
      return;

    SymbolTable symbols(module);
    for (func::FuncOp function :
         llvm::to_vector(module.getOps<func::FuncOp>())) {
      function->setAttr(NormDialect::kForeignAttrName,
                        UnitAttr::get(&getContext()));
      SmallVector<Cluster> clusters;
      function.walk(
          [&](Block *block) { clusters.append(findClusters(*block)); });
      for (auto [number, cluster] : llvm::enumerate(clusters))
        outlineCluster(cluster, function.getName() + "_norm" + Twine(number),
                       symbols);
    }
  }
};
} // namespace
