add_norm_library(NormTarget
  DeviceCode.cpp
  LaunchPlan.cpp
  PlanExpressions.cpp
  Screens.cpp
  Toolchain.cpp

  LINK_LIBS NormDialect NormLLD
)

# These use the namespace llvm, whose Type and Value would clash with MLIR's.
set_source_files_properties(DeviceCode.cpp Screens.cpp Toolchain.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
