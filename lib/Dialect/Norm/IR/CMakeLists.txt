# Apart, because the simulator has no use for MLIR.
add_norm_library(NormChips Chip.cpp LINK_LIBS NormLLVM)

add_norm_library(NormDialect
  BodyAnalysis.cpp
  GenericOp.cpp
  NamedOps.cpp
  NormAttrs.cpp
  NormDialect.cpp
  ReduceOps.cpp

  DEPENDS NormDialectIncGen
  LINK_LIBS NormChips NormMLIR
)
