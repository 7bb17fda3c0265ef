//===- Passes.td - Passes that leave the norm dialect ------*- tablegen -*-===//

#ifndef NORM_CONVERSION_PASSES_TD
#define NORM_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertNormToLinalgPass : Pass<"convert-norm-to-linalg", "func::FuncOp"> {
  let summary = "Lower norm ops to linalg on tensors";
  let description = [{
    The portable lowering, and the reference for `norm-run --check`. Each
    reduction is a `linalg.generic` of its own, and a variance or a sum of
    exponentials takes a second pass. Schedules are ignored.
  }];
  let options = [
    Option<"accumulateInF64", "accumulate-in-f64", "bool", "false",
           "Reduce in f64, so that long sums in any order lose nothing">
  ];
}

def NormDistributePass : Pass<"norm-distribute", "ModuleOp"> {
  let summary = "Turn scheduled generics into GPU kernels";
  let description = [{
    Each nest of `scf.forall` becomes a `gpu.func` with a one-dimensional grid.
    In it, each generic becomes what one thread does under the schedule: vector
    loads, arithmetic, `norm.all_reduce` and vector stores. Nothing in the
    kernel knows the vendor.

    A tensor that is used only on one side of an `arith.select`, whose condition
    comes from scalar operands alone, is read only when that side is taken.

    The host function gains a `!gpu.async.token` argument and result, and
    launches its kernels in order between the two. Buffers must start on 16
    bytes, and no result may overlap another buffer.
  }];
  let options = [
    Option<"cacheHints", "cache-hints", "bool", "false",
           "Mark the last read of each large input as streaming">,
    Option<"asyncCopies", "async-copies", "bool", "true",
           "Stage inputs by asynchronous copies, on chips that have them">,
    Option<"dependentLaunch", "dependent-launch", "bool", "false",
           "Let kernels overlap their neighbours, on chips that can">,
    Option<"maxGridSize", "max-grid-size", "int64_t", "1 << 21",
           "The most blocks in the grid's first dimension">
  ];
  let dependentDialects = [
    "affine::AffineDialect", "gpu::GPUDialect", "LLVM::LLVMDialect",
    "math::MathDialect", "memref::MemRefDialect", "nvgpu::NVGPUDialect",
    "NVVM::NVVMDialect", "scf::SCFDialect", "vector::VectorDialect"
  ];
}

def NormEmbedPass : Pass<"norm-embed", "ModuleOp"> {
  let summary = "Define the functions that norm-outline has declared";
  let description = [{
    Each takes and gives tensors. It allocates its results and a workspace,
    launches its kernels on a new stream, and waits for them.
  }];
  let options = [
    Option<"copyTensors", "copy-tensors", "bool", "true",
           "Copy to the device and back; else kernels use the host's buffers">
  ];
  let dependentDialects = [
    "bufferization::BufferizationDialect", "gpu::GPUDialect",
    "memref::MemRefDialect"
  ];
}

def NormLowerAllReducePass : Pass<"norm-lower-all-reduce", "gpu::GPUModuleOp"> {
  let summary = "Lower norm.all_reduce to lane exchanges and workgroup memory";
  let description = [{
    Lanes of a subgroup exchange values by shuffles on NVIDIA and by DPP on AMD.
    A team of whole subgroups adds one slot per subgroup and one barrier. Any
    other team is folded through workgroup memory, with two barriers.
  }];
  let dependentDialects = [
    "amdgpu::AMDGPUDialect", "LLVM::LLVMDialect", "math::MathDialect",
    "memref::MemRefDialect", "NVVM::NVVMDialect", "ROCDL::ROCDLDialect",
    "scf::SCFDialect", "vector::VectorDialect"
  ];
}

def NormLowerMathPass : Pass<"norm-lower-math", "gpu::GPUModuleOp"> {
  let summary = "Lower math so that it needs no device library";
  let description = [{
    | Ops | Become |
    |---|---|
    | `absf`, `ceil`, `copysign`, `floor`, `fma`, `round`, `roundeven`, `sqrt`, `trunc`, `maxnumf`, `minnumf` | exact LLVM intrinsics |
    | `erf`, `exp`, `exp2`, `expm1`, `fpowi`, `log`, `log1p`, `log2`, `powf`, `rsqrt`, `tanh` | polynomials, and the hardware's approximations |
    | those, `sqrt` and `divf`, with `fastmath<afn>` | shorter and looser forms, except in f64 |
    | `absi`, `clampf`, `isfinite`, `isinf`, `isnan` | `arith` ops |
    | `extf` from fp8, `truncf` to fp8 | the chip's conversions, or integer arithmetic |
    | a clamp, a rounding and a conversion | the chip's saturating conversion |

    Math on narrower floats, and all arithmetic on fp8, is done in f32. Any
    other math op is an error, and so is any rounding but to nearest even.
    [Math](math.md) has the errors of each form.
  }];
  let options = [
    Option<"fixContraction", "fix-contraction", "bool", "false",
           "Decide here which products fuse into sums, not in the backend">,
    Option<"fastMath", "fast-math", "bool", "false",
           "Take every math op and quotient to have `fastmath<afn>`">
  ];
  let dependentDialects = [
    "LLVM::LLVMDialect", "math::MathDialect", "vector::VectorDialect"
  ];
}

def NormLowerToLLVMPass : Pass<"norm-lower-to-llvm", "gpu::GPUModuleOp"> {
  let summary = "Lower kernels to NVVM or ROCDL, as the target needs";
  let description = [{
    Runs upstream's conversions, with buffers passed as bare pointers.
    `norm-lower-all-reduce` and `norm-lower-math` must have run.
  }];
}

def NormEmitBinaryPass : Pass<"norm-emit-binary", "ModuleOp"> {
  let summary = "Compile each gpu.module to a gpu.binary of PTX or HSACO";
  let description = [{
    Optimizes the kernels with LLVM and runs its backend. An HSACO is linked in
    process. A call to any outside function is an error, so the output needs no
    device library.
  }];
  let options = [
    Option<"keepBitcode", "keep-bitcode", "bool", "false",
           "Keep the optimized LLVM IR as the object's `bitcode` property">,
    Option<"dropTarget", "drop-target", "bool", "false",
           "Remove `norm.target`, which tools without the dialect cannot read">
  ];
  let dependentDialects = ["NVVM::NVVMDialect", "ROCDL::ROCDLDialect"];
}

#endif // NORM_CONVERSION_PASSES_TD
