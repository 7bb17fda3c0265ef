add_norm_tool(norm-bundle-test Inputs/BundleTest.cpp LINK_LIBS NormRuntime)
add_norm_tool(norm-device-test Inputs/DeviceTest.cpp LINK_LIBS NormRuntime)
add_norm_tool(norm-invocation-test Inputs/InvocationTest.cpp LINK_LIBS NormRuntime)
add_norm_tool(norm-plan-test Inputs/PlanTest.cpp LINK_LIBS NormPipelines)

# In a folder of its own, so that nothing finds it by accident.
add_library(NormMockHip SHARED Inputs/MockHip.cpp)
norm_configure_target(NormMockHip)
# Programs that have no sanitizer load it too.
target_compile_options(NormMockHip PRIVATE -fno-sanitize=all)
target_link_options(NormMockHip PRIVATE -fno-sanitize=all)
set_target_properties(NormMockHip PROPERTIES
  OUTPUT_NAME amdhip64
  SOVERSION 6
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mock-hip)

add_dependencies(norm-test-depends
  norm-bundle-test norm-device-test norm-invocation-test norm-plan-test
  NormMockHip)
add_dependencies(norm-test-depends norm_gpu_runtime)
