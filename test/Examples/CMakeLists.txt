# Never built: it gives clang-tidy a compile command for each of these.
add_library(NormExamplesForLint OBJECT EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/examples/c-api/rmsnorm.c
  ${PROJECT_SOURCE_DIR}/examples/host-compiler/host-compiler.cpp)
target_link_libraries(NormExamplesForLint PRIVATE NormPipelines)
