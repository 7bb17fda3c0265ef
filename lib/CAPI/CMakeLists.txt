add_norm_library(NormC SHARED
  Bundles.cpp
  Compile.cpp
  Devices.cpp
  Errors.cpp
  Invocations.cpp
  Isolation.cpp
  Options.cpp
  Sources.cpp
  Types.cpp
  )
norm_link_static_llvm(NormC NormExport NormPipelines NormSimulator)
target_compile_definitions(NormC PRIVATE NORM_VERSION="${PROJECT_VERSION}")

# Isolation.cpp has the wrappers. LLVM cannot be unloaded and loaded again.
target_link_options(NormC PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map
  LINKER:--wrap=sigaction,--wrap=sigaltstack,--wrap=exit
  LINKER:-z,nodelete)

# The versions are those of the API, in Norm.h.
set_target_properties(NormC PROPERTIES
  OUTPUT_NAME normc
  SOVERSION 1
  VERSION 1.0
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map
  UNITY_BUILD_BATCH_SIZE 0)
