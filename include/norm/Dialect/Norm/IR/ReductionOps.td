//===- ReductionOps.td - Ops that remove axes --------------*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_REDUCTIONOPS_TD
#define NORM_DIALECT_NORM_IR_REDUCTIONOPS_TD

include "norm/Dialect/Norm/IR/NamedOpBase.td"

class Norm_AxesReductionOp<string mnemonic> : Norm_NamedOp<mnemonic> {
  let arguments = (ins
    Arg<Norm_Tensor, "values to reduce">:$input,
    DenseI64ArrayAttr:$axes, UnitAttr:$keep_dims,
    OptionalAttr<TypeAttr>:$accumulator);
  let results = (outs Res<Norm_Tensor, "shaped as the other axes">:$result);
  let assemblyFormat = [{
    $input `axes` `=` $axes (`keep_dims` $keep_dims^)?
    (`accumulator` `=` $accumulator^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_SumOp : Norm_AxesReductionOp<"sum"> {
  let summary = "Adds up slices";
  let description = [{
    `keep_dims` leaves each of `axes` with size 1. A sum of no elements is 0.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `accumulator` is f32 or f64. For an integer input other than `ui32` it may
      be i32, which is exact until it wraps.

    ```mlir
    %y = norm.sum %x axes = [1] accumulator = i32
        : (tensor<?x768xi8>) -> tensor<?xi32>
    ```
  }];
}

def Norm_MeanOp : Norm_AxesReductionOp<"mean"> {
  let summary = "Averages slices";
  let description = [{
    `keep_dims` leaves each of `axes` with size 1. A mean of no elements is
    unspecified.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `accumulator` is f32 or f64.

    ```mlir
    %y = norm.mean %x axes = [1, 2] keep_dims
        : (tensor<?x7x7x64xf16>) -> tensor<?x1x1x64xf16>
    ```
  }];
}

def Norm_ArgMaxOp : Norm_NamedOp<"argmax"> {
  let summary = "Finds the position of the largest value along an axis";
  let description = [{
    The first of equal values wins, and a NaN counts as the largest. `keep_dims`
    leaves `axis` with size 1.

    `axis` is in range and not empty, and the result's type holds its positions.

    ```mlir
    %token = norm.argmax %logits axis = 1 : (tensor<?x50257xf16>) -> tensor<?xi64>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to search">:$input,
    I64Attr:$axis, UnitAttr:$keep_dims);
  let results = (outs
    Res<Norm_TensorOf<[I32, I64], "i32 or i64">,
        "shaped as the other axes">:$result);
  let assemblyFormat = [{
    $input `axis` `=` $axis (`keep_dims` $keep_dims^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_BatchedReduceOp
    : Norm_NamedOp<"batched_reduce", [AttrSizedOperandSegments]> {
  let summary = "Adds up partial results, as after a split-K matrix product";
  let description = [{
    ```
    result = alpha * sum(input over axis) + beta * addend
    ```

    When `beta` is 0, `addend` is not read, so its NaNs do no harm. The scaling
    is in f32, or in f64 if any operand, the accumulator or the result is.

    Constraints:
    - `axis` is in range.
    - `addend` has the shape of the result, and `beta` needs one.
    - `accumulator` is as for `norm.sum`.

    ```mlir
    %d = norm.batched_reduce %partials alpha(%a) addend(%c) beta(%b) axis = 0
        : (tensor<16x32x4096xf32>, f32, tensor<32x4096xbf16>, f32)
        -> tensor<32x4096xbf16>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "partial results">:$input,
    Arg<Optional<Norm_Float>, "gain of the sum, else 1">:$alpha,
    Arg<Optional<Norm_Tensor>, "added to the sum, else 0">:$addend,
    Arg<Optional<Norm_Float>, "gain of the addend, else 1">:$beta,
    I64Attr:$axis, OptionalAttr<TypeAttr>:$accumulator);
  let results = (outs Res<Norm_Tensor, "shaped as the other axes">:$result);
  let assemblyFormat = [{
    $input (`alpha` `(` $alpha^ `)`)? (`addend` `(` $addend^ `)`)?
    (`beta` `(` $beta^ `)`)? `axis` `=` $axis
    (`accumulator` `=` $accumulator^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

#endif // NORM_DIALECT_NORM_IR_REDUCTIONOPS_TD
