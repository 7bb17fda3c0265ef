//===- NamedOps.td - The normalizations that users write ---*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_NAMEDOPS_TD
#define NORM_DIALECT_NORM_IR_NAMEDOPS_TD

include "norm/Dialect/Norm/IR/NamedOpBase.td"

def Norm_GroupNormOp : Norm_NamedOp<"groupnorm", [AttrSizedOperandSegments]> {
  let summary = "Normalizes each sample's groups of adjacent channels";
  let description = [{
    For each sample on axis 0 and each group of channels, over those channels
    and all other axes:

    ```
    rstd   = 1 / sqrt(mean((input - mean(input))^2) + epsilon)
    result = activation((input - mean(input)) * rstd * scale + shift)
    ```

    `silu` is `y / (1 + exp(-y))`. A NaN makes its whole group NaN.

    Constraints:
    - `channel_axis` is in range and is not 0.
    - `groups` is positive and divides the channel count.
    - `scale` and `shift` have one value per channel.
    - `statistics` is empty, or mean and rstd, each shaped `[batch, groups]`.

    ```mlir
    %y = norm.groupnorm %x scale(%gamma) shift(%beta)
        groups = 32 channel_axis = 3 epsilon = 1.0e-5 activation = silu
        : (tensor<2x64x64x320xf16>, tensor<320xf32>, tensor<320xf32>)
        -> tensor<2x64x64x320xf16>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    Arg<Optional<Norm_FloatTensor>, "per-channel gain, else 1">:$scale,
    Arg<Optional<Norm_FloatTensor>, "per-channel offset, else 0">:$shift,
    I64Attr:$groups, I64Attr:$channel_axis, F64Attr:$epsilon,
    DefaultValuedAttr<Norm_ActivationAttr, "Activation::None">:$activation);
  let results = (outs
    Res<Norm_Tensor, "shaped as the input">:$result,
    Res<Variadic<Norm_FloatTensor>, "mean and rstd">:$statistics);
  let assemblyFormat = [{
    $input (`scale` `(` $scale^ `)`)? (`shift` `(` $shift^ `)`)?
    `groups` `=` $groups `channel_axis` `=` $channel_axis
    `epsilon` `=` $epsilon (`activation` `=` `` $activation^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
}

def Norm_InstanceNormOp
    : Norm_NamedOp<"instancenorm", [AttrSizedOperandSegments]> {
  let summary = "Normalizes each channel of each sample";
  let description = [{
    `norm.groupnorm` with a group for each channel, whose count may be dynamic.

    Constraints:
    - `channel_axis` is in range and is not 0.
    - `scale` and `shift` have one value per channel, or the static size 1.
    - `statistics` is empty, or mean and rstd, each shaped `[batch, channels]`.

    ```mlir
    %y = norm.instancenorm %x scale(%gamma) channel_axis = 1 epsilon = 1.0e-5
        : (tensor<1x32x?x?xf32>, tensor<32xf32>) -> tensor<1x32x?x?xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    Arg<Optional<Norm_FloatTensor>, "per-channel gain, else 1">:$scale,
    Arg<Optional<Norm_FloatTensor>, "per-channel offset, else 0">:$shift,
    I64Attr:$channel_axis, F64Attr:$epsilon,
    DefaultValuedAttr<Norm_ActivationAttr, "Activation::None">:$activation);
  let results = (outs
    Res<Norm_Tensor, "shaped as the input">:$result,
    Res<Variadic<Norm_FloatTensor>, "mean and rstd">:$statistics);
  let assemblyFormat = [{
    $input (`scale` `(` $scale^ `)`)? (`shift` `(` $shift^ `)`)?
    `channel_axis` `=` $channel_axis
    `epsilon` `=` $epsilon (`activation` `=` `` $activation^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
}

class Norm_SliceNormOp<string mnemonic, string statistics>
    : Norm_NamedOp<mnemonic, [AttrSizedOperandSegments]> {
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    Arg<Optional<Norm_FloatTensor>, "per-element gain, else 1">:$scale,
    Arg<Optional<Norm_FloatTensor>, "per-element offset, else 0">:$shift,
    DenseI64ArrayAttr:$axes, F64Attr:$epsilon,
    Norm_FlagSince<2>:$save_variance);
  let results = (outs
    Res<Norm_Tensor, "shaped as the input">:$result,
    Res<Variadic<Norm_FloatTensor>, statistics>:$statistics);
  let assemblyFormat = [{
    $input (`scale` `(` $scale^ `)`)? (`shift` `(` $shift^ `)`)?
    `axes` `=` $axes `epsilon` `=` $epsilon (`save_variance` $save_variance^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
}

def Norm_LayerNormOp : Norm_SliceNormOp<"layernorm", "mean and rstd"> {
  let summary = "Gives slices zero mean and unit variance";
  let description = [{
    With means taken over `axes`:

    ```
    rstd   = 1 / sqrt(mean((input - mean(input))^2) + epsilon)
    result = (input - mean(input)) * rstd * scale + shift
    ```

    A NaN makes its whole slice NaN. With `save_variance`, the variance takes
    rstd's place among the results. It does not include `epsilon`.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `scale` and `shift` have the shape of `input` along `axes`.
    - `statistics` is empty, or mean and rstd, shaped as the other axes.

    ```mlir
    %y, %mean, %rstd = norm.layernorm %x scale(%gamma) axes = [1] epsilon = 1.0e-5
        : (tensor<?x768xf16>, tensor<768xf16>)
        -> (tensor<?x768xf16>, tensor<?xf32>, tensor<?xf32>)
    ```
  }];
}

def Norm_RMSNormOp : Norm_SliceNormOp<"rmsnorm", "rstd"> {
  let summary = "Scales slices by their inverse root mean square";
  let description = [{
    With the mean taken over `axes`:

    ```
    rstd   = 1 / sqrt(mean(input^2) + epsilon)
    result = input * rstd * scale + shift
    ```

    A NaN makes its whole slice NaN. With `save_variance`, the mean square takes
    rstd's place among the results. It does not include `epsilon`.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `scale` and `shift` have the shape of `input` along `axes`.
    - `statistics` is empty, or rstd, shaped as the other axes.

    ```mlir
    %y = norm.rmsnorm %x scale(%w) axes = [1] epsilon = 1.0e-6
        : (tensor<?x4096xbf16>, tensor<4096xbf16>) -> tensor<?x4096xbf16>
    ```
  }];
}

def Norm_L2NormOp : Norm_ShapePreservingOp<"l2norm"> {
  let summary = "Gives slices unit length";
  let description = [{
    ```
    result = input / max(sqrt(sum(input^2 over axes)), epsilon)
    ```

    `axes` is non-empty, strictly increasing and in range.

    ```mlir
    %y = norm.l2norm %x axes = [1] epsilon = 1.0e-12
        : (tensor<?x768xf32>) -> tensor<?x768xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    DenseI64ArrayAttr:$axes, F64Attr:$epsilon);
  let results = (outs Res<Norm_Tensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `axes` `=` $axes `epsilon` `=` $epsilon
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_LRNOp : Norm_ShapePreservingOp<"lrn"> {
  let summary = "Local response normalization";
  let description = [{
    ```
    result = input * (bias + alpha * sum(input^2 over the window))^-beta
    ```

    The window runs along `axis`, from `window[0]` places below each element to
    `window[1]` places above it, and is cut at the ends of the axis. `alpha` is
    not divided by its size.

    Constraints:
    - `axis` is in range.
    - `window` is two numbers from 0 to 127.

    ```mlir
    %y = norm.lrn %x axis = 3 window = [2, 2] bias = 1.0 alpha = 2.0e-5 beta = 0.75
        : (tensor<?x27x27x256xf32>) -> tensor<?x27x27x256xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "values to normalize">:$input,
    I64Attr:$axis, DenseI64ArrayAttr:$window,
    F64Attr:$bias, F64Attr:$alpha, F64Attr:$beta);
  let results = (outs Res<Norm_Tensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `axis` `=` $axis `window` `=` $window
    `bias` `=` $bias `alpha` `=` $alpha `beta` `=` $beta
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_SoftmaxOp : Norm_ShapePreservingOp<"softmax"> {
  let summary = "Turns slices into probabilities";
  let description = [{
    With `z = beta * (input - max(input))`, and over `axes`:

    ```
    result = exp(z) / sum(exp(z))
    ```

    `beta` is 1 unless given. A NaN or +inf makes its whole slice NaN. So does a
    slice that is all -inf, unless `zero_masked_rows` turns it into zeros. A
    `beta` that is not a power of two, or is over 1, takes one more reduction.

    `axes` is non-empty, strictly increasing and in range.

    ```mlir
    %y = norm.softmax %x axes = [1] beta = 0.5 zero_masked_rows
        : (tensor<?x50257xf32>) -> tensor<?x50257xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "logits">:$input,
    DenseI64ArrayAttr:$axes, OptionalAttr<F64Attr>:$beta,
    UnitAttr:$zero_masked_rows);
  let results = (outs Res<Norm_Tensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `axes` `=` $axes (`beta` `=` $beta^)?
    (`zero_masked_rows` $zero_masked_rows^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_LogSoftmaxOp : Norm_ShapePreservingOp<"log_softmax"> {
  let summary = "Turns slices into logarithms of probabilities";
  let description = [{
    With `z = beta * (input - max(input))`, and over `axes`:

    ```
    result = z - log(sum(exp(z)))
    ```

    `beta` is 1 unless given. A slice that holds a NaN or +inf, or is all -inf,
    becomes NaN.

    `axes` is non-empty, strictly increasing and in range.

    ```mlir
    %y = norm.log_softmax %x axes = [1] : (tensor<?x1000xf16>) -> tensor<?x1000xf32>
    ```
  }];
  let arguments = (ins
    Arg<Norm_Tensor, "logits">:$input,
    DenseI64ArrayAttr:$axes, OptionalAttr<F64Attr>:$beta);
  let results = (outs Res<Norm_Tensor, "shaped as the input">:$result);
  let assemblyFormat = [{
    $input `axes` `=` $axes (`beta` `=` $beta^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

#endif // NORM_DIALECT_NORM_IR_NAMEDOPS_TD
