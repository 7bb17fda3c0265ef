# The C that every export starts with, in order, as one string literal.
set(launcher "")
foreach(part Tables Errors Expressions Shapes Driver Launch)
  set(file ${CMAKE_CURRENT_SOURCE_DIR}/Embedded/${part}.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND launcher "\n${text}")
endforeach()
file(CONFIGURE OUTPUT Launcher.inc CONTENT "R\"c(@launcher@)c\"\n" @ONLY)

add_norm_library(NormExport
  CText.cpp
  ExportC.cpp
  PlanTables.cpp

  LINK_LIBS NormRuntime
  )
target_include_directories(NormExport PRIVATE ../Runtime ${CMAKE_CURRENT_BINARY_DIR})
