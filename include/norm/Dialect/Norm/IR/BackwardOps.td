//===- BackwardOps.td - The gradients of the named ops -----*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_BACKWARDOPS_TD
#define NORM_DIALECT_NORM_IR_BACKWARDOPS_TD

include "norm/Dialect/Norm/IR/NamedOpBase.td"

class Norm_BackwardOp<string mnemonic, list<Trait> traits = []>
    : Norm_NamedOp<mnemonic, traits> {
  let results = (outs
    Res<Norm_FloatTensor, "gradient of the input">:$result,
    Res<Variadic<Norm_FloatTensor>,
        "none, the gain's, or the gain's and the offset's">
        :$parameter_gradients);
  let extraClassDeclaration = [{
    /// These two are null where the op does not give them.
    TypedValue<RankedTensorType> getScaleGradient() { return getGradientAt(1); }
    TypedValue<RankedTensorType> getShiftGradient() { return getGradientAt(2); }

  private:
    TypedValue<RankedTensorType> getGradientAt(unsigned position) {
      if (position >= getNumResults())
        return {};
      return cast<TypedValue<RankedTensorType>>((*this)->getResult(position));
    }

  public:
  }];
  let hasFolder = 1;
}

def Norm_LayerNormBackwardOp
    : Norm_BackwardOp<"layernorm_backward", [AttrSizedOperandSegments]> {
  let summary = "The gradients of `norm.layernorm`";
  let description = [{
    With `normed = (input - mean) * rstd`, `g = gradient * scale`, means over
    `axes` and sums over the other axes:

    ```
    result         = rstd * (g - mean(g) - normed * mean(g * normed))
    scale gradient = sum(gradient * normed)
    shift gradient = sum(gradient)
    ```

    Without a `mean` it is `norm.rmsnorm_backward`. With `constant_statistics`,
    as after `norm.layernorm_apply`, the result is `rstd * g`. With no slices,
    the sums are 0.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `gradient` has the shape of `input`.
    - There is either `rstd`, or `variance` and `epsilon`.
    - `scale` and the sums have the shape of `input` along `axes`, and the
      statistics along the other axes.

    ```mlir
    %dx, %dgamma, %dbeta = norm.layernorm_backward %dy, %x mean(%m) rstd(%r) axes = [1]
        : (tensor<?x64xbf16>, tensor<?x64xbf16>, tensor<?xf32>, tensor<?xf32>)
        -> (tensor<?x64xbf16>, tensor<64xf32>, tensor<64xf32>)
    ```
  }];
  let arguments = (ins
    Arg<Norm_FloatTensor, "gradient of the forward result">:$gradient,
    Arg<Norm_FloatTensor, "the forward input">:$input,
    Arg<Optional<Norm_FloatTensor>, "the forward gain, else 1">:$scale,
    Arg<Optional<Norm_FloatTensor>, "of each slice">:$mean,
    Arg<Optional<Norm_FloatTensor>, "of each slice">:$rstd,
    Arg<Optional<Norm_FloatTensor>, "of each slice">:$variance,
    DenseI64ArrayAttr:$axes, OptionalAttr<F64Attr>:$epsilon,
    UnitAttr:$constant_statistics);
  let assemblyFormat = [{
    $gradient `,` $input (`scale` `(` $scale^ `)`)? (`mean` `(` $mean^ `)`)?
    (`rstd` `(` $rstd^ `)`)? (`variance` `(` $variance^ `)`)?
    `axes` `=` $axes (`epsilon` `=` $epsilon^)?
    (`constant_statistics` $constant_statistics^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_RMSNormBackwardOp : Norm_BackwardOp<"rmsnorm_backward"> {
  let summary = "The gradients of `norm.rmsnorm`";
  let description = [{
    With `normed = input * rstd`, `g = gradient * scale`, the mean over `axes`
    and sums over the other axes:

    ```
    result         = rstd * (g - normed * mean(g * normed))
    scale gradient = sum(gradient * normed)
    shift gradient = sum(gradient)
    ```

    With no slices, the sums are 0.

    Constraints:
    - `axes` is non-empty, strictly increasing and in range.
    - `gradient` has the shape of `input`.
    - `scale` and the sums have the shape of `input` along `axes`, and `rstd`
      along the other axes.

    ```mlir
    %dx, %dw = norm.rmsnorm_backward %dy, %x scale(%w) rstd(%rstd) axes = [1]
        : (tensor<?x64xbf16>, tensor<?x64xbf16>, tensor<64xbf16>, tensor<?xf32>)
        -> (tensor<?x64xbf16>, tensor<64xf32>)
    ```
  }];
  let arguments = (ins
    Arg<Norm_FloatTensor, "gradient of the forward result">:$gradient,
    Arg<Norm_FloatTensor, "the forward input">:$input,
    Arg<Optional<Norm_FloatTensor>, "the forward gain, else 1">:$scale,
    Arg<Norm_FloatTensor, "the forward statistic">:$rstd,
    DenseI64ArrayAttr:$axes);
  // With at most the gain's gradient, whose type may be null.
  let builders = !foreach(axesType, ["ArrayRef<int64_t>", "DenseI64ArrayAttr"],
    OpBuilder<(ins "Type":$result, "Type":$scale_gradient, "Value":$gradient,
                   "Value":$input, "Value":$scale, "Value":$rstd,
                   axesType:$axes), [{
      build($_builder, $_state, result,
            ArrayRef<Type>(&scale_gradient, scale_gradient ? 1 : 0), gradient,
            input, scale, rstd, axes);
    }]>);
  let assemblyFormat = [{
    $gradient `,` $input (`scale` `(` $scale^ `)`)? `rstd` `(` $rstd `)`
    `axes` `=` $axes attr-dict `:` functional-type(operands, results)
  }];
}

class Norm_ChannelNormBackwardOp<string mnemonic, dag grouping,
                                 string groupingFormat>
    : Norm_BackwardOp<mnemonic, [AttrSizedOperandSegments]> {
  let arguments = !con((ins
    Arg<Norm_FloatTensor, "gradient of the forward result">:$gradient,
    Arg<Norm_FloatTensor, "the forward input">:$input,
    Arg<Optional<Norm_FloatTensor>, "the forward gain, else 1">:$scale,
    Arg<Optional<Norm_FloatTensor>, "the forward offset, else 0">:$shift,
    Arg<Norm_FloatTensor, "the forward statistic">:$mean,
    Arg<Norm_FloatTensor, "the forward statistic">:$rstd), grouping, (ins
    I64Attr:$channel_axis,
    DefaultValuedAttr<Norm_ActivationAttr, "Activation::None">:$activation));
  let assemblyFormat = [{
    $gradient `,` $input (`scale` `(` $scale^ `)`)? (`shift` `(` $shift^ `)`)?
    `mean` `(` $mean `)` `rstd` `(` $rstd `)`
  }] # groupingFormat # [{
    `channel_axis` `=` $channel_axis (`activation` `=` `` $activation^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_GroupNormBackwardOp : Norm_ChannelNormBackwardOp<
    "groupnorm_backward", (ins I64Attr:$groups), "`groups` `=` $groups"> {
  let summary = "The gradients of `norm.groupnorm`";
  let description = [{
    With `normed = (input - mean) * rstd`, means over each sample's group, and
    sums over all axes but the channels':

    ```
    d              = gradient * activation'(normed * scale + shift)
    g              = d * scale
    result         = rstd * (g - mean(g) - normed * mean(g * normed))
    scale gradient = sum(d * normed)
    shift gradient = sum(d)
    ```

    Only an activation needs `shift`.

    Constraints are those of `norm.groupnorm`, and:
    - `gradient` has the shape of `input`.
    - The sums have one value per channel.

    ```mlir
    %dx, %dgamma = norm.groupnorm_backward %dy, %x mean(%m) rstd(%r)
        groups = 32 channel_axis = 2 activation = silu
        : (tensor<2x64x320xf16>, tensor<2x64x320xf16>, tensor<2x32xf32>,
           tensor<2x32xf32>) -> (tensor<2x64x320xf16>, tensor<320xf32>)
    ```
  }];
}

def Norm_InstanceNormBackwardOp
    : Norm_ChannelNormBackwardOp<"instancenorm_backward", (ins), ""> {
  let summary = "The gradients of `norm.instancenorm`";
  let description = [{
    `norm.groupnorm_backward` with a group for each channel. The gradients of
    the gain and the offset have one value per channel, even where those have
    size 1.

    ```mlir
    %dx = norm.instancenorm_backward %dy, %x mean(%m) rstd(%r) channel_axis = 1
        : (tensor<2x8x?xf32>, tensor<2x8x?xf32>, tensor<2x8xf32>, tensor<2x8xf32>)
        -> tensor<2x8x?xf32>
    ```
  }];
}

class Norm_SoftmaxBackwardBase<string mnemonic> : Norm_NamedOp<mnemonic> {
  let arguments = (ins
    Arg<Norm_FloatTensor, "gradient of the forward result">:$gradient,
    Arg<Norm_FloatTensor, "the forward result">:$output,
    DenseI64ArrayAttr:$axes, OptionalAttr<F64Attr>:$beta);
  let results = (outs Res<Norm_FloatTensor, "gradient of the logits">:$result);
  let assemblyFormat = [{
    $gradient `,` $output `axes` `=` $axes (`beta` `=` $beta^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Norm_SoftmaxBackwardOp : Norm_SoftmaxBackwardBase<"softmax_backward"> {
  let summary = "The gradient of `norm.softmax`";
  let description = [{
    ```
    result = beta * output * (gradient - sum(gradient * output over axes))
    ```

    `gradient` and the result have the shape of `output`.

    ```mlir
    %dx = norm.softmax_backward %dy, %y axes = [1]
        : (tensor<?x64xf16>, tensor<?x64xf16>) -> tensor<?x64xf16>
    ```
  }];
}

def Norm_LogSoftmaxBackwardOp
    : Norm_SoftmaxBackwardBase<"log_softmax_backward"> {
  let summary = "The gradient of `norm.log_softmax`";
  let description = [{
    ```
    result = beta * (gradient - exp(output) * sum(gradient over axes))
    ```

    `gradient` and the result have the shape of `output`.

    ```mlir
    %dx = norm.log_softmax_backward %dy, %y axes = [1]
        : (tensor<?x64xf32>, tensor<?x64xf32>) -> tensor<?x64xf16>
    ```
  }];
}

#endif // NORM_DIALECT_NORM_IR_BACKWARDOPS_TD
