//===- NormAttrs.td - Targets and schedules ----------------*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_NORMATTRS_TD
#define NORM_DIALECT_NORM_IR_NORMATTRS_TD

include "norm/Dialect/Norm/IR/NormBase.td"

class Norm_Attr<string name, string attrMnemonic>
    : AttrDef<Norm_Dialect, name> {
  let mnemonic = attrMnemonic;
}

def Norm_ActivationAttr : EnumAttr<Norm_Dialect, Norm_Activation, "activation">;
def Norm_ReduceKindAttr : EnumAttr<Norm_Dialect, Norm_ReduceKind, "kind">;

def Norm_TargetAttr : Norm_Attr<"Target", "target"> {
  let summary = "The chip that a module is compiled for";
  let description = [{
    Held by a module as `norm.target`. It stands for the chip's row in the table
    of SM counts, subgroup sizes and budgets.

    ```mlir
    module attributes {norm.target = #norm.target<"gfx942">} {}
    ```
  }];
  let parameters = (ins StringRefParameter<"the chip's name">:$name);
  let assemblyFormat = "`<` $name `>`";
  let genVerifyDecl = 1;
}

class Norm_Factor<string default, string description>
    : DefaultValuedParameter<"int64_t", default, description>;

class Norm_Switch<string description>
    : DefaultValuedParameter<"bool", "false", description>;

def Norm_AxisAttr : Norm_Attr<"Axis", "axis"> {
  let summary = "How a run of dims is spread over blocks, threads and time";
  let description = [{
    The dims are flattened, the last one fastest. `tile` or `split` gives each
    block a piece of the first dim. With `cluster` or `grid`, that many blocks
    work on the piece as if they were one. Within it, a thread's elements are at

    ```
    (((iteration * unroll + step) * blocks + block) * threads + thread) * vector + element
    ```

    Where one iteration covers the piece there is no loop, and values stay in
    registers between reductions. Otherwise they are read again, from workgroup
    memory if the axis is `staged`. Positions past the end are masked.

    With `peel`, the vectors of each row start at its first aligned address.
    The few elements before and after them get a step of their own, one to a
    thread.

    With `relay` on the last axis, a full-size operand that the threads cannot
    move in adjacent, 16-byte vectors is moved in them by the block as a whole,
    to or from a copy of its tile in workgroup memory.
  }];
  let parameters = (ins
    AttrParameter<"::mlir::ArrayAttr", "names of dims">:$dims,
    Norm_Factor<"0", "indices of the first dim per block; 0 is all">:$tile,
    Norm_Factor<"1", "at most this many blocks share the first dim">:$split,
    Norm_Factor<"1", "blocks of one cluster along this axis">:$cluster,
    Norm_Factor<"1", "blocks of a cooperative grid along this axis">:$grid,
    Norm_Factor<"1", "threads along this axis">:$threads,
    Norm_Factor<"1", "steps per iteration">:$unroll,
    Norm_Factor<"1", "adjacent elements per step">:$vector,
    Norm_Switch<"rows need not be whole, aligned vectors">:$peel,
    Norm_Switch<"inputs wait in workgroup memory between passes">:$staged,
    Norm_Switch<"blocks and iterations run from last to first">:$reversed,
    Norm_Switch<"operands pass through workgroup memory">:$relay);
  let builders = [
    AttrBuilder<(ins "ArrayAttr":$dims, "int64_t":$tile, "int64_t":$split,
                     "int64_t":$threads, "int64_t":$unroll,
                     "int64_t":$vector), [{
      return $_get($_ctxt, dims, tile, split, 1, 1, threads, unroll, vector,
                   false, false, false, false);
    }]>
  ];
  let assemblyFormat = [{
    `` custom<DimNames>($dims) `` `<`
    struct($tile, $split, $cluster, $grid, $threads, $unroll, $vector, $peel,
           $staged, $reversed, $relay) `>`
  }];
  let genVerifyDecl = 1;
}

def Norm_GuardAttr : Norm_Attr<"Guard", "guard"> {
  let summary = "What a schedule assumes, and the host checks before a launch";
  let description = [{
    ```mlir
    #norm.guard<most = {m = 264, n = 4096}, multiple = {n = 8}>
    ```

    holds when dim `m` has at most 264 indices, and dim `n` has a multiple of 8
    up to 4096.
  }];
  let parameters = (ins
    OptionalParameter<"::mlir::DictionaryAttr",
                      "the largest size of some dims">:$most,
    OptionalParameter<"::mlir::DictionaryAttr",
                      "a divisor of the size of some dims">:$multiple,
    Norm_Switch<"the dynamic offsets and strides of operands, but for their "
                "last strides, are multiples of 16 bytes">:$aligned,
    Norm_Factor<"0", "the device has this many processors">:$processors,
    Norm_Factor<"0", "it gives a block this much memory">:$workgroup_bytes);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def Norm_ScheduleAttr : Norm_Attr<"Schedule", "schedule"> {
  let summary = "The layout of a `norm.generic` on a GPU";
  let description = [{
    The axes hold each dim of the op once. Threads are numbered with the last
    axis fastest, and only that axis may have a `vector`.

    ```mlir
    #norm.schedule<warp, [m]<tile = 4, threads = 4>,
                         [n]<threads = 32, unroll = 3, vector = 8>>
    #norm.schedule<block, [m]<tile = 1>, [n]<threads = 512, vector = 8>
                   when <most = {n = 4096}, multiple = {n = 8}>>
    ```

    The strategy names the layout's family, and the axes alone decide the code.
    Two strategies say more:

    - `general` with no axes asks for one kernel per reduction.
    - `prologue` runs the op at the start of each block of its one user, and
      keeps the results in workgroup memory.

    An op may list more schedules as `norm.variants`. A call runs the first
    whose guard holds, and otherwise the op's own. If that one's guard fails
    too, the call is refused.
  }];
  let parameters = (ins
    EnumParameter<Norm_Strategy>:$strategy,
    OptionalArrayRefParameter<"AxisAttr", "outermost first">:$axes,
    OptionalParameter<"GuardAttr", "what the axes assume">:$guard);
  let builders = [
    AttrBuilder<(ins "Strategy":$strategy, "ArrayRef<AxisAttr>":$axes), [{
      return $_get($_ctxt, strategy, axes, GuardAttr());
    }]>
  ];
  let assemblyFormat = "`<` $strategy (`,` $axes^)? (`when` $guard^)? `>`";
  let genVerifyDecl = 1;
}

#endif // NORM_DIALECT_NORM_IR_NORMATTRS_TD
