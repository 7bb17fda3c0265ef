add_library(norm_gpu_runtime SHARED EntryPoints.cpp Session.cpp)
norm_configure_target(norm_gpu_runtime)
target_include_directories(norm_gpu_runtime PRIVATE ../Runtime)
target_link_libraries(norm_gpu_runtime PRIVATE NormRuntime)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(norm_gpu_runtime PROPERTIES LINK_DEPENDS ${exports})
target_link_options(norm_gpu_runtime PRIVATE
  LINKER:--gc-sections,--no-undefined,--version-script=${exports})
