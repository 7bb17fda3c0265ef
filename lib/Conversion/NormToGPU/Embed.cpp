//===- Embed.cpp - Call kernels from functions on tensors -----------------===//
//
// Expects: the declarations of norm-outline, with their callees distributed.
// Ensures: no attribute of the norm dialect is left on a foreign function.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/IR/Norm.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMEMBEDPASS
#include "norm/Conversion/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

namespace {
/// The functions that the lowering has made of one.
struct Lowered {
  func::FuncOp launch, resultSizes, workspaceSize;
};

class Embedder {
public:
  Embedder(func::FuncOp function, bool copies)
      : function(function), builder(function.getLoc(), function.getContext()),
        copies(copies) {}

  void define(Lowered lowered) {
    builder.setInsertionPointToEnd(function.addEntryBlock());
    token = gpu::WaitOp::create(builder, builder.getType<gpu::AsyncTokenType>(),
                                ValueRange())
                .getAsyncToken();
    SmallVector<Value> inputs;
    for (auto [argument, type] :
         llvm::zip(function.getArguments(), lowered.launch.getArgumentTypes()))
      inputs.push_back(isa<TensorType>(argument.getType())
                           ? send(argument, cast<MemRefType>(type))
                           : argument);

    SmallVector<Value> sizes = inlineBody(lowered.resultSizes, inputs);
    SmallVector<Value> arguments = inputs, results;
    ArrayRef<Value> rest = sizes;
    ArrayRef<Type> types =
        lowered.launch.getArgumentTypes().drop_front(inputs.size());
    for (Type type : types.take_front(function.getNumResults())) {
      auto buffer = cast<MemRefType>(type);
      ArrayRef<Value> own = rest.take_front(buffer.getNumDynamicDims());
      rest = rest.drop_front(own.size());
      results.push_back(memref::AllocOp::create(
          builder, buffer, own, builder.getI64IntegerAttr(Chip::kVectorBytes)));
      arguments.push_back(copies ? allocate(buffer, own) : results.back());
    }
    arguments.push_back(allocate(cast<MemRefType>(types[results.size()]),
                                 inlineBody(lowered.workspaceSize, inputs)));
    arguments.push_back(token);
    token = inlineBody(lowered.launch, arguments).back();

    if (copies)
      for (auto [result, onDevice] :
           llvm::zip(results, llvm::drop_begin(arguments, inputs.size())))
        enqueue<gpu::MemcpyOp>(result, onDevice);
    for (Value buffer : allocated)
      enqueue<gpu::DeallocOp>(buffer);
    gpu::WaitOp::create(builder, Type(), token);
    for (auto [result, type] :
         llvm::zip_equal(results, function.getResultTypes()))
      result = bufferization::ToTensorOp::create(builder, type, result,
                                                 /*restrict=*/true,
                                                 /*writable=*/true);
    func::ReturnOp::create(builder, results);
  }

private:
  template <typename OpT, typename... Operands>
  void enqueue(Operands... operands) {
    token = OpT::create(builder, token.getType(), token, operands...)
                .getAsyncToken();
  }

  Value allocate(MemRefType type, ValueRange sizes) {
    auto op = gpu::AllocOp::create(builder, type, token.getType(), token, sizes,
                                   /*symbolOperands=*/ValueRange());
    token = op.getAsyncToken();
    return allocated.emplace_back(op.getMemref());
  }

  Value send(Value tensor, MemRefType type) {
    Value buffer = bufferization::ToBufferOp::create(builder, type, tensor,
                                                     /*read_only=*/true);
    if (!copies)
      return buffer;
    Value onDevice = allocate(
        type, decomposeMixedValues(
                  memref::getMixedSizes(builder, builder.getLoc(), buffer))
                  .second);
    enqueue<gpu::MemcpyOp>(onDevice, buffer);
    return onDevice;
  }

  /// Upstream lowers a token that a call returns as if it were an event.
  SmallVector<Value> inlineBody(func::FuncOp callee, ValueRange arguments) {
    IRMapping mapping;
    mapping.map(callee.getArguments(), arguments);
    for (Operation &op : callee.front().without_terminator())
      builder.clone(op, mapping);
    return llvm::map_to_vector(
        callee.front().back().getOperands(),
        [&](Value value) { return mapping.lookup(value); });
  }

  func::FuncOp function;
  ImplicitLocOpBuilder builder;
  bool copies;
  Value token;
  SmallVector<Value> allocated;
};
} // namespace

/// Gives nothing unless the callee of `declaration` launches kernels, and has
/// the signature that goes with the declaration's.
static std::optional<Lowered> findLowered(func::FuncOp declaration,
                                          SymbolTable &symbols) {
  auto follow = [&](func::FuncOp from, StringRef name) -> func::FuncOp {
    auto symbol = from ? from->getAttrOfType<FlatSymbolRefAttr>(name) : nullptr;
    auto to = symbol ? symbols.lookup<func::FuncOp>(symbol.getAttr()) : nullptr;
    return to && to.getBody().hasOneBlock() ? to : nullptr;
  };
  func::FuncOp launch = follow(declaration, NormDialect::kCalleeAttrName);
  Lowered lowered = {launch, follow(launch, NormDialect::kResultSizesAttrName),
                     follow(launch, NormDialect::kWorkspaceSizeAttrName)};
  if (!lowered.resultSizes || !lowered.workspaceSize)
    return std::nullopt;

  Builder builder(declaration);
  auto toBuffer = [](Type type) -> Type {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor ? MemRefType::get(tensor.getShape(), tensor.getElementType())
                  : type;
  };
  SmallVector<Type> inputs =
      llvm::map_to_vector(declaration.getArgumentTypes(), toBuffer);
  SmallVector<Type> arguments = inputs, sizes;
  for (Type type : declaration.getResultTypes()) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    if (!tensor)
      return std::nullopt;
    arguments.push_back(toBuffer(tensor));
    sizes.append(tensor.getNumDynamicDims(), builder.getIndexType());
  }
  Type token = builder.getType<gpu::AsyncTokenType>();
  arguments.append(
      {MemRefType::get(ShapedType::kDynamic, builder.getI8Type()), token});
  if (launch.getFunctionType() != builder.getFunctionType(arguments, token) ||
      lowered.resultSizes.getFunctionType() !=
          builder.getFunctionType(inputs, sizes) ||
      lowered.workspaceSize.getFunctionType() !=
          builder.getFunctionType(inputs, builder.getIndexType()))
    return std::nullopt;
  return lowered;
}

namespace {
struct Embed : norm::impl::NormEmbedPassBase<Embed> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      function->removeAttr(NormDialect::kForeignAttrName);
      if (!function->hasAttr(NormDialect::kCalleeAttrName))
        continue;
      std::optional<Lowered> lowered = findLowered(function, symbols);
      if (!lowered || !function.isExternal()) {
        function.emitError("expected a declaration whose callee has been "
                           "lowered; run --norm-distribute first");
        return signalPassFailure();
      }
      Embedder(function, copyTensors).define(*lowered);
      function->removeAttr(NormDialect::kCalleeAttrName);
    }
  }
};
} // namespace
