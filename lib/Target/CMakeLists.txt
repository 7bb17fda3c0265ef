add_norm_library(NormTarget
  DeviceCode.cpp
  LaunchPlan.cpp
  PlanExpressions.cpp
  Toolchain.cpp

  LINK_LIBS NormDialect NormLLD
)
