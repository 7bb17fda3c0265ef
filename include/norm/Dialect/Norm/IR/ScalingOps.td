//===- ScalingOps.td - Shifts, scales and quantization -----*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_SCALINGOPS_TD
#define NORM_DIALECT_NORM_IR_SCALINGOPS_TD

include "norm/Dialect/Norm/IR/NamedOpBase.td"

def Norm_NormalizeOp
    : Norm_ShapePreservingOp<"normalize", [AttrSizedOperandSegments]> {
  let summary = "Shifts and scales by given values";
  let description = [{
    ```
    k      = scale_is_stddev ? 1 / sqrt(scale^2 + epsilon) : scale
    result = (input - base) * k * global_scale + shift
    ```

    With `ties_away`, an integer result rounds halves away from zero.

    Constraints:
    - `base` and `scale` have the rank of `input`. Each of their axes matches
      the input's, or has the static size 1 and is broadcast.
    - `epsilon` is 0 unless given, and counts only with `scale_is_stddev`.
    - `ties_away` needs an integer result.

    ```mlir
    %y = norm.normalize %image base(%mean) scale(%stddev) scale_is_stddev
        : (tensor<?x224x224x3xui8>, tensor<1x1x1x3xf32>, tensor<1x1x1x3xf32>)
        -> tensor<?x224x224x3xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    Arg<Norm_FloatTensor, "subtracted first">:$base,
    Arg<Norm_FloatTensor, "gain, or standard deviation">:$scale,
    Arg<Optional<F32>, "gain for every element, else 1">:$global_scale,
    Arg<Optional<F32>, "offset for every element, else 0">:$shift,
    UnitAttr:$scale_is_stddev, OptionalAttr<F64Attr>:$epsilon,
    Norm_FlagSince<2>:$ties_away);
  let results = (outs Res<Norm_Tensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `base` `(` $base `)` `scale` `(` $scale `)`
    (`global_scale` `(` $global_scale^ `)`)? (`shift` `(` $shift^ `)`)?
    (`scale_is_stddev` $scale_is_stddev^)? (`epsilon` `=` $epsilon^)?
    (`ties_away` $ties_away^)? attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
}

def Norm_LayerNormApplyOp
    : Norm_ShapePreservingOp<"layernorm_apply", [AttrSizedOperandSegments]> {
  let summary = "A layer norm or RMS norm whose statistics are supplied";
  let description = [{
    ```
    rstd   = 1 / sqrt(variance + epsilon), unless it is given
    result = (input - mean) * rstd * scale + shift
    ```

    Without a `mean` it is an RMS norm, and `variance` is the mean square.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - There is either `rstd`, or `variance` and `epsilon`.
    - `scale` and `shift` have the shape of `input` along `axes`, and the
      statistics along the other axes.

    ```mlir
    %y = norm.layernorm_apply %x mean(%m) variance(%v) axes = [1] epsilon = 1.0e-5
        : (tensor<?x768xf16>, tensor<?xf32>, tensor<?xf32>) -> tensor<?x768xf16>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    Arg<Optional<Norm_FloatTensor>, "per-element gain, else 1">:$scale,
    Arg<Optional<Norm_FloatTensor>, "per-element offset, else 0">:$shift,
    Arg<Optional<Norm_FloatTensor>, "of each slice, else 0">:$mean,
    Arg<Optional<Norm_FloatTensor>, "of each slice">:$rstd,
    Arg<Optional<Norm_FloatTensor>, "of each slice">:$variance,
    DenseI64ArrayAttr:$axes, OptionalAttr<F64Attr>:$epsilon);
  let results = (outs Res<Norm_Tensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input (`scale` `(` $scale^ `)`)? (`shift` `(` $shift^ `)`)?
    (`mean` `(` $mean^ `)`)? (`rstd` `(` $rstd^ `)`)?
    (`variance` `(` $variance^ `)`)?
    `axes` `=` $axes (`epsilon` `=` $epsilon^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
}

def Norm_QuantizeOp : Norm_ShapePreservingOp<"quantize"> {
  let summary = "Converts to integers or fp8, with a given scale";
  let description = [{
    ```
    result = saturate(round(input / scale) + zero_point)
    ```

    With `ties_away`, halves round away from zero. That and `zero_point` need an
    integer result. For a scale that varies along some axes, use `norm.normalize`.

    ```mlir
    %q = norm.quantize %x scale(%s) zero_point(%z)
        : (tensor<?x64xf32>, f32, i32) -> tensor<?x64xui8>
    ```
  }];
  let arguments = (ins
    Arg<Norm_FloatTensor, "real values">:$input,
    Arg<F32, "the real value of one step">:$scale,
    Arg<Optional<I32>, "the integer that stands for 0, else 0">:$zero_point,
    UnitAttr:$ties_away);
  let results = (outs Res<Norm_QuantizedTensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `scale` `(` $scale `)` (`zero_point` `(` $zero_point^ `)`)?
    (`ties_away` $ties_away^)? attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_DequantizeOp : Norm_ShapePreservingOp<"dequantize"> {
  let summary = "Converts from integers or fp8, with a given scale";
  let description = [{
    ```
    result = (input - zero_point) * scale
    ```

    `zero_point` needs an integer input. The quantized form of an op is this,
    the op and `norm.quantize`, which fuse into one kernel. For a scale that
    varies along some axes, use `norm.normalize`.

    ```mlir
    %x = norm.dequantize %q scale(%s) zero_point(%z)
        : (tensor<?x64xui8>, f32, i32) -> tensor<?x64xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_QuantizedTensor, "quantized values">:$input,
    Arg<F32, "the real value of one step">:$scale,
    Arg<Optional<I32>, "the integer that stands for 0, else 0">:$zero_point);
  let results = (outs Res<Norm_FloatTensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `scale` `(` $scale `)` (`zero_point` `(` $zero_point^ `)`)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_DynamicQuantizeOp : Norm_NamedOp<"dynamic_quantize"> {
  let summary = "Converts to integers or fp8, with a scale for each slice";
  let description = [{
    With `largest` the largest finite value of the result's type:

    ```
    scales = max(max(abs(input) over axes) / largest, 2^-126)
    result = saturate(input * (1 / scales))
    ```

    The floor keeps a slice of zeros finite. A NaN makes its slice's scale NaN.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `scales` has the shape of `input` along the other axes.

    ```mlir
    %q, %scales = norm.dynamic_quantize %x axes = [1]
        : (tensor<?x4096xbf16>) -> (tensor<?x4096xf8E4M3FN>, tensor<?xf32>)
    ```
  }];
  let arguments = (ins
    Arg<Norm_FloatTensor, "real values">:$input, DenseI64ArrayAttr:$axes);
  let results = (outs
    Res<Norm_TensorOf<Norm_Fp8 # [I8, I16], Norm_Fp8Names # ", i8 or i16">,
        "shaped as the input">:$result,
    Res<Norm_TensorOf<[F32], "f32">, "the real value of one step">:$scales);
  let assemblyFormat = [{
    $input `axes` `=` $axes attr-dict `:` functional-type(operands, results)
  }];
}

#endif // NORM_DIALECT_NORM_IR_SCALINGOPS_TD
