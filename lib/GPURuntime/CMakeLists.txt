add_norm_library(norm_gpu_runtime SHARED EntryPoints.cpp Session.cpp LINK_LIBS NormRuntime)
target_include_directories(norm_gpu_runtime PRIVATE ../Runtime)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(norm_gpu_runtime PROPERTIES LINK_DEPENDS ${exports})
target_link_options(norm_gpu_runtime PRIVATE
  LINKER:--version-script=${exports})
