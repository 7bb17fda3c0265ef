add_norm_tool(norm-compile
  norm-compile.cpp
  Output.cpp

  LINK_LIBS NormExport NormPipelines NormSupport
)

# One file uses the namespace llvm, and the other mlir.
set_target_properties(norm-compile PROPERTIES UNITY_BUILD OFF)
