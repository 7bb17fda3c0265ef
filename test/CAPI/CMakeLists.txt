add_norm_tool(norm-capi-test
  Inputs/Compiling.cpp
  Inputs/Host.cpp
  Inputs/Launching.cpp
  Inputs/Main.cpp

  LINK_LIBS NormC ${CMAKE_DL_LIBS}
  )
add_dependencies(norm-test-depends norm-capi-test)
