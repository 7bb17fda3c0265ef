//===- NormBase.td - The norm dialect, its types and enums -*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_NORMBASE_TD
#define NORM_DIALECT_NORM_IR_NORMBASE_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Norm_Dialect : Dialect {
  let name = "norm";
  let cppNamespace = "::mlir::norm";
  let summary = "Normalization, from named ops down to GPU collectives";
  let description = [{
    The named ops work on ranked tensors, by value. The result's element type
    is the output type. Arithmetic is in f32, or in f64 if the input or the
    result is, and is rounded once, to nearest even. Elementwise neighbours are
    upstream `arith`, `math` and `linalg` ops.

    `i8`, `i16` and `i32` are signed. Integer and fp8 results saturate. NaN
    gives the integer 0.

    Every named op becomes a `norm.generic`, which a `#norm.schedule` maps to a
    GPU. A schedule fixes the order of every reduction and uses no atomics, so
    runs repeat bit for bit.

    Where two dynamic sizes must agree, the compiled function checks them before
    its first launch.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::tensor::TensorDialect"
  ];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = [{
    /// On a module: the `#norm.target` that it is compiled for.
    static constexpr llvm::StringLiteral kTargetAttrName = "norm.target";
    /// On a function argument: the buffer that receives a result.
    static constexpr llvm::StringLiteral kResultAttrName = "norm.result";
    /// On a function argument: the scratch buffer.
    static constexpr llvm::StringLiteral kWorkspaceAttrName = "norm.workspace";
    /// On a function: the function that gives its workspace's size in bytes.
    static constexpr llvm::StringLiteral kWorkspaceSizeAttrName =
        "norm.workspace_size";
    /// On a function: the function that gives its results' dynamic sizes.
    static constexpr llvm::StringLiteral kResultSizesAttrName =
        "norm.result_sizes";
    /// On a function: it stays on tensors, for the host compiler to lower.
    static constexpr llvm::StringLiteral kForeignAttrName = "norm.foreign";
    /// On such a declaration: the function that does its work.
    static constexpr llvm::StringLiteral kCalleeAttrName = "norm.callee";

    /// On a `norm.generic`: guarded schedules to try, in order, before its own.
    static constexpr llvm::StringLiteral kVariantsAttrName = "norm.variants";
    /// On a launch: all of its blocks must be resident at once.
    static constexpr llvm::StringLiteral kCooperativeAttrName =
        "norm.cooperative";
    /// On a launch: it may start before the kernel ahead of it has ended.
    static constexpr llvm::StringLiteral kDependentAttrName = "norm.dependent";

    void registerAttributes();
    void registerBytecodeInterface();
  }];
}

class Norm_Op<string mnemonic, list<Trait> traits = []>
    : Op<Norm_Dialect, mnemonic, traits>;

def Norm_Activation : I32Enum<"Activation", "activation function", [
  I32EnumCase<"None", 0, "none">,
  I32EnumCase<"SiLU", 1, "silu">
]> {
  let cppNamespace = Norm_Dialect.cppNamespace;
}

def Norm_ReduceKind : I32Enum<"ReduceKind", "kind of reduction", [
  I32EnumCase<"Sum", 0, "sum">,
  I32EnumCase<"Max", 1, "max">,
  I32EnumCase<"Mean", 2, "mean">,
  I32EnumCase<"Moments", 3, "moments">,
  I32EnumCase<"PooledMoments", 4, "pooled_moments">,
  I32EnumCase<"ExpSum", 5, "exp_sum">,
  I32EnumCase<"PooledExpSum", 6, "pooled_exp_sum">,
  I32EnumCase<"ArgMax", 7, "argmax">,
  I32EnumCase<"PooledArgMax", 8, "pooled_argmax">
]> {
  let cppNamespace = Norm_Dialect.cppNamespace;
}

def Norm_Strategy : I32Enum<"Strategy", "family of schedules", [
  I32EnumCase<"Elementwise", 0, "elementwise">,
  I32EnumCase<"Warp", 1, "warp">,
  I32EnumCase<"Block", 2, "block">,
  I32EnumCase<"Column", 3, "column">,
  I32EnumCase<"Split", 4, "split">,
  I32EnumCase<"General", 5, "general">,
  I32EnumCase<"Prologue", 6, "prologue">,
  I32EnumCase<"Thread", 7, "thread">,
  I32EnumCase<"Subwarp", 8, "subwarp">,
  I32EnumCase<"Staged", 9, "staged">,
  I32EnumCase<"Cluster", 10, "cluster">,
  I32EnumCase<"Grid", 11, "grid">,
  I32EnumCase<"Packed", 12, "packed">
]> {
  let cppNamespace = Norm_Dialect.cppNamespace;
}

#endif // NORM_DIALECT_NORM_IR_NORMBASE_TD
