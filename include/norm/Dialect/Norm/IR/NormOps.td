//===- NormOps.td - The generic op and its lowerings -------*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_NORMOPS_TD
#define NORM_DIALECT_NORM_IR_NORMOPS_TD

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "norm/Dialect/Norm/IR/BackwardOps.td"
include "norm/Dialect/Norm/IR/NamedOps.td"
include "norm/Dialect/Norm/IR/ReductionOps.td"
include "norm/Dialect/Norm/IR/ScalingOps.td"

def Norm_GenericOp : Norm_Op<"generic", [
    AttrSizedOperandSegments, IsolatedFromAbove, SingleBlock,
    DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                              ["reifyResultShapes"]>]> {
  let summary = "Elementwise arithmetic and reductions over named dims";
  let description = [{
    The body gives one element of each output from one element of each input.
    A value in it varies over the dims of the inputs that it comes from, less
    those that a `norm.reduce` on the way has removed. It is broadcast over the
    rest. So each dim is one of:

    - *free*: never reduced. Blocks can share it with no communication.
    - *open*: reduced, and the result is not broadcast back over it.
    - *closed*: reduced, and then broadcast back.

    Outputs are only written. The op works on tensors or on memrefs.

    Constraints:
    - There are at most 32 dims, and some operand is indexed by each.
    - An operand is indexed by a dim at most once. Scalars have no indices.
    - Operands agree on the size of each dim, and the sizes multiply to at most
      2^56.
    - The body holds scalar `arith` and `math` ops, `norm.reduce` and
      `norm.window`. It sees integers as signless.
    - An output is indexed by every dim that its value varies over.

    ```mlir
    %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<8x64xf32>)
        outs(%empty[m, n] : tensor<8x64xf32>) {
    ^bb0(%element: f32):
      %mean = norm.reduce mean %element over [n]
      %centred = arith.subf %element, %mean : f32
      norm.yield %centred : f32
    }
    ```
  }];
  let arguments = (ins
    Arg<Variadic<AnyTypeOf<[AnyRankedTensor, AnyMemRef, AnyFloat,
                            AnySignlessIntegerOrIndex]>>,
        "one for each argument of the body">:$inputs,
    Arg<Variadic<AnyTypeOf<[AnyRankedTensor, AnyMemRef]>>,
        "one for each yielded value">:$outputs,
    StrArrayAttr:$dims, AffineMapArrayAttr:$indexing_maps,
    OptionalAttr<Norm_ScheduleAttr>:$schedule);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;

  let extraClassDeclaration = [{
    static constexpr unsigned kMaxDims = 32;

    MutableOperandRange getDpsInitsMutable() { return getOutputsMutable(); }

    unsigned getNumDims() { return getDims().size(); }
    StringAttr getDimName(unsigned dim) {
      return cast<StringAttr>(getDims()[dim]);
    }
    std::optional<unsigned> findDim(Attribute name);

    /// The schedules of `norm.variants`.
    SmallVector<ScheduleAttr> getVariants();

    /// The dims that index `operand`, outermost first.
    DimList getIndexingDims(OpOperand &operand);

    /// The value that the body yields to `output`.
    Value getYieldedValue(OpOperand &output);

    /// The size of each dim, or `ShapedType::kDynamic`.
    SmallVector<int64_t> getStaticSizes();

    /// The size of each dim of an op on tensors.
    SmallVector<OpFoldResult> createSizes(OpBuilder &builder);
  }];
}

def Norm_ReducedType : AnyTypeOf<[F32, F64, I32, I64]>;

def Norm_ReduceOp : Norm_Op<"reduce", [Pure, HasParent<"GenericOp">]> {
  let summary = "Combines a value over some dims of a `norm.generic`";
  let description = [{
    | Kind | Operands | Results |
    |---|---|---|
    | `sum`, `mean` | value | the sum, or the mean |
    | `max` | value | the largest, or NaN if there is one |
    | `moments` | value | mean, variance |
    | `pooled_moments` | a sample's count, mean, variance | mean and variance of all the samples together |
    | `exp_sum` | value | the largest, and the sum of `exp(value - largest)` |
    | `pooled_exp_sum` | a sample's largest and sum | those of all the samples together |
    | `argmax` | value | the largest, and its position |
    | `pooled_argmax` | a sample's largest and its position | those of all the samples together |

    The variance is biased, and is taken about the mean: it does not cancel when
    the mean is large.

    In `exp_sum`, -inf adds nothing, even where it is the largest. NaN or +inf
    makes both results NaN.

    A position is an i64, and counts through the reduced dims as they are
    listed, the last one fastest. NaN is larger than any number. Of equal
    values, the one with the lowest position wins, under every schedule.

    A sum of no elements is 0, and their largest is -inf, at position 0. Their
    mean and variance are unspecified.

    Values are f32, unless the op ends in `: f64`. A `sum` may also be of i32,
    and wraps around.

    ```mlir
    %mean, %variance = norm.reduce moments %x over [h, w]
    %largest, %position = norm.reduce argmax %wide over [n] : f64
    ```
  }];
  let arguments = (ins
    Norm_ReduceKindAttr:$kind, Variadic<Norm_ReducedType>:$inputs,
    StrArrayAttr:$dims);
  let results = (outs Variadic<Norm_ReducedType>:$results);
  let builders = [
    OpBuilder<(ins "ReduceKind":$kind, "ValueRange":$inputs, "ArrayAttr":$dims)>
  ];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;

  let extraClassDeclaration = [{
    /// The dims that it removes, as they are listed.
    DimList getDimList();

    /// The type of the values that it combines.
    Type getValueType() { return getInputs().front().getType(); }

    /// The fields of a partial reduction, and the bytes that they take.
    SmallVector<Type> getStateTypes();
    int64_t getStateBytes();
  }];
}

def Norm_WindowOp : Norm_Op<"window", [
    Pure, HasParent<"GenericOp">, SameOperandsAndResultType]> {
  let summary = "Adds up a value's neighbours along dims of a `norm.generic`";
  let description = [{
    Positions count through the dims as they are listed, the last one fastest.
    The result at position `p` is the sum of the values from `p - below` to
    `p + above` that are in range, in that order. The dims are then closed.

    A body with a window has no `norm.reduce`, and no window of a window.

    ```mlir
    %near = norm.window %square over [c] below 2 above 2 : f32
    ```
  }];
  defvar Reach = ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<127>]>;
  let arguments = (ins
    AnyTypeOf<[F32, F64]>:$input, StrArrayAttr:$dims, Reach:$below,
    Reach:$above);
  let results = (outs AnyTypeOf<[F32, F64]>:$result);
  let assemblyFormat = [{
    $input `over` custom<DimNames>($dims) `below` $below `above` $above
    attr-dict `:` type($input)
  }];
  let hasVerifier = 1;

  let extraClassDeclaration = [{
    /// The numbers of its dims, in its own order.
    DimList getDimList();
    int64_t getSpan() { return int64_t{1} + getBelow() + getAbove(); }
  }];
}

def Norm_YieldOp : Norm_Op<"yield", [
    Pure, ReturnLike, Terminator, HasParent<"GenericOp">]> {
  let summary = "Gives one element of each output of a `norm.generic`";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

class Norm_CollectiveOp<string mnemonic, list<Trait> traits = []>
    : Norm_Op<mnemonic, traits # [
        RangedTypesMatchWith<"results have the types of the states", "states",
                             "results", "$_self">]> {
  dag teamArguments = (ins
    Variadic<AnyTypeOf<[
        Norm_ReducedType,
        FixedVectorOfRankAndType<[1], [F32, F64, I32, I64]>]>>:$states,
    TypedArrayAttrBase<Norm_ReduceKindAttr, "kinds of reduction">:$kinds,
    ConfinedAttr<I32Attr, [IntPositive]>:$threads,
    DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "1">:$stride,
    DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "1">:$segment);
  string teamFormat = [{
    $kinds ` ` `(` $states `)` `threads` `=` $threads (`stride` `=` $stride^)?
    (`segment` `=` $segment^)?
  }];
  let results = (outs Variadic<AnyType>:$results);
  let hasVerifier = 1;
}

def Norm_AllReduceOp : Norm_CollectiveOp<"all_reduce"> {
  let summary = "Merges partial reductions among the threads of a block";
  let description = [{
    Each team is `threads` threads, `stride` apart. Every thread receives its
    team's merged states. The whole block must reach the op together.

    `states` holds the state of each of `kinds` in turn. For the moments, that is
    the count, the mean and the sum of squared deviations. If any state in a team
    has a positive count, so must the first. The other kinds hold their results,
    but that a mean is still a sum, and that a position may be an i32.

    The elements of a vector are merged apart, unless there is a `segment`. The
    vectors of `stride` adjacent threads are then laid end to end, and each run
    of `segment` elements is merged too.

    ```mlir
    %total = norm.all_reduce [#norm<kind sum>] (%partial) threads = 128 : f32
    ```
  }];
  let arguments = teamArguments;
  let assemblyFormat = teamFormat # "attr-dict `:` type($states)";
}

def Norm_AllReduceBlocksOp
    : Norm_CollectiveOp<"all_reduce_blocks", [AttrSizedOperandSegments]> {
  let summary = "Merges partial reductions among the threads of several blocks";
  let description = [{
    As `norm.all_reduce`, but a team also takes in the same threads of each of
    `blocks` adjacent blocks, which are merged in order.

    Those blocks are a cluster, unless there is an `exchange` buffer. The kernel
    must then be launched cooperatively on a one-dimensional grid, and the whole
    grid must reach the op together. The buffer has 4 KiB for each block.

    ```mlir
    %total = norm.all_reduce_blocks [#norm<kind sum>] (%partial) threads = 128
        blocks = 4 : f32
    ```
  }];
  let arguments = !con(teamArguments, (ins
    ConfinedAttr<I32Attr, [IntPositive]>:$blocks,
    Optional<MemRefRankOf<[F32], [1]>>:$exchange));
  let assemblyFormat = teamFormat # [{
    `blocks` `=` $blocks (`exchange` `(` $exchange^ `:` type($exchange) `)`)?
    attr-dict `:` type($states)
  }];
}

class Norm_DeviceLimitOp<string mnemonic> : Norm_Op<mnemonic, [Pure]> {
  let description = [{
    For host functions, where it picks among variants. Cards with the same chip
    differ in it. The launch plan takes it from the device.
  }];
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

def Norm_NumProcessorsOp : Norm_DeviceLimitOp<"num_processors"> {
  let summary = "The processors that a cooperative launch can use";
}

def Norm_MaxWorkgroupBytesOp : Norm_DeviceLimitOp<"max_workgroup_bytes"> {
  let summary = "The most workgroup memory that the device gives a block";
}

#endif // NORM_DIALECT_NORM_IR_NORMOPS_TD
