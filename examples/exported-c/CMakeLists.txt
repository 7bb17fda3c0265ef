cmake_minimum_required(VERSION 3.20)
project(exported-c LANGUAGES C)

# Only the build needs normc. The program needs only the GPU's driver.
find_package(Norm REQUIRED)

add_custom_command(
  OUTPUT kernels.c kernels.h
  COMMAND Norm::norm-compile ${PROJECT_SOURCE_DIR}/kernels.mlir
    --target=sm_80,sm_90 -o kernels.c
  DEPENDS kernels.mlir Norm::norm-compile
  VERBATIM)

add_executable(exported-c main.c kernels.c kernels.h)
target_include_directories(exported-c PRIVATE ${PROJECT_BINARY_DIR})
target_compile_features(exported-c PRIVATE c_std_99)
target_link_libraries(exported-c PRIVATE ${CMAKE_DL_LIBS} m)
