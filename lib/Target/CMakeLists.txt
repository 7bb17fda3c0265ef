add_norm_library(NormTarget
  DeviceCode.cpp
  LaunchPlan.cpp
  PlanExpressions.cpp
  Screens.cpp
  Toolchain.cpp

  LINK_LIBS NormDialect NormLLD
)
