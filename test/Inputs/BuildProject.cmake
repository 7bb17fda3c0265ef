# cmake -DPREFIX=... -P BuildProject.cmake -- SOURCE BUILD [CMAKE_FLAG...]
# Configures and builds SOURCE in a fresh BUILD, as a user of PREFIX would.

math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE ${last})
  list(APPEND arguments "${CMAKE_ARGV${index}}")
endforeach()
list(FIND arguments -- separator)
list(SUBLIST arguments ${separator} -1 arguments)
list(POP_FRONT arguments separator source build)

file(REMOVE_RECURSE ${build})
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  ${CMAKE_COMMAND} -G Ninja -S ${source} -B ${build} --no-warn-unused-cli
  -DCMAKE_PREFIX_PATH=${PREFIX}
  -DCMAKE_C_COMPILER=${C_COMPILER} -DCMAKE_CXX_COMPILER=${CXX_COMPILER}
  -DCMAKE_C_FLAGS=${FLAGS} -DCMAKE_CXX_FLAGS=${FLAGS}
  -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld
  ${arguments})
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} --build ${build})
