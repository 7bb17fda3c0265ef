# What `cmake --install` lays out, and the package that find_package(Norm) reads.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(NORM_INSTALL ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_custom_target(norm-installed-targets)

# Exports the library NormName as Norm::Name, and a tool as Norm::norm-name.
function(norm_install_target name)
  if(NOT NORM_INSTALL)
    return()
  endif()
  string(REGEX REPLACE "^Norm" "" short_name ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${short_name})
  install(TARGETS ${name} EXPORT NormTargets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  add_dependencies(norm-installed-targets ${name})
endfunction()

norm_install_target(NormLLVM)
norm_install_target(NormMLIR)
norm_install_target(NormLLD)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/
  TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td PATTERN CMakeFiles EXCLUDE)

block()
  set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/Norm)
  set(config ${PROJECT_BINARY_DIR}/cmake/NormConfig)
  configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/NormConfig.cmake.in ${config}.cmake
    INSTALL_DESTINATION ${destination}
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
  write_basic_package_version_file(${config}Version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${destination})
  install(EXPORT NormTargets NAMESPACE Norm:: DESTINATION ${destination})
endblock()
