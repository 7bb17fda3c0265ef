# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(c-api-example LANGUAGES C)

find_package(Norm 0.1 REQUIRED)

add_executable(rmsnorm rmsnorm.c)
set_target_properties(rmsnorm PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(rmsnorm PRIVATE Norm::C)
