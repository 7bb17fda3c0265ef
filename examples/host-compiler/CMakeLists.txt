# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(host-compiler-example LANGUAGES C CXX)

find_package(Norm 0.1 REQUIRED COMPONENTS Compiler)

add_executable(host-compiler host-compiler.cpp)
target_link_libraries(host-compiler PRIVATE Norm::Pipelines)
