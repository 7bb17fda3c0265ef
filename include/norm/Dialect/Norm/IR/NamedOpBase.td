//===- NamedOpBase.td - What the named ops share -----------*- tablegen -*-===//

#ifndef NORM_DIALECT_NORM_IR_NAMEDOPBASE_TD
#define NORM_DIALECT_NORM_IR_NAMEDOPBASE_TD

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "norm/Dialect/Norm/IR/NormAttrs.td"

class Norm_TensorOf<list<Type> types, string names>
    : RankedTensorOf<types, [], "ranked tensor"> {
  let summary = "ranked tensor of " # names;
}

defvar Norm_Floats = [F32, F16, BF16, F64];
defvar Norm_Fp8 = [F8E4M3FN, F8E5M2, F8E4M3FNUZ, F8E5M2FNUZ];
defvar Norm_Integers = [I8, UI8, I16, UI16, I32, UI32];
defvar Norm_Fp8Names = "f8E4M3FN(UZ), f8E5M2(FNUZ)";
defvar Norm_QuantizedNames = Norm_Fp8Names # ", (u)i8, (u)i16 or (u)i32";

def Norm_Float : AnyTypeOf<Norm_Floats, "f32, f16, bf16 or f64">;
def Norm_FloatTensor : Norm_TensorOf<Norm_Floats, Norm_Float.summary>;
def Norm_QuantizedTensor
    : Norm_TensorOf<Norm_Fp8 # Norm_Integers, Norm_QuantizedNames>;
def Norm_Tensor
    : Norm_TensorOf<!listconcat(Norm_Floats, Norm_Fp8, Norm_Integers),
                    !strconcat("f32, f16, bf16, f64, ", Norm_QuantizedNames)>;

// A flag that the bytecode of earlier versions of the dialect does not hold.
class Norm_FlagSince<int version> : _cls_UnitProp {
  // Only then does an assembly format spell it as a bare keyword.
  let baseProperty = UnitProp;
  let readFromMlirBytecode = "if (getDialectVersion($_reader) >= " # version #
      [{ && ::mlir::failed($_reader.readBool($_storage)))
    return ::mlir::failure();
  }];
}

class Norm_NamedOp<string mnemonic, list<Trait> traits = []>
    : Norm_Op<mnemonic, traits # [
        Pure,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                  ["reifyResultShapes"]>]> {
  let hasVerifier = 1;
}

// Its one result is shaped as its `input`.
class Norm_ShapePreservingOp<string mnemonic, list<Trait> traits = []>
    : Norm_NamedOp<mnemonic, traits> {
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &builder,
        ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return InputRules(*this, getInput()).reifyShapes(builder, shapes);
    }
  }];
}

#endif // NORM_DIALECT_NORM_IR_NAMEDOPBASE_TD
