# Parsing the standard library takes a third of a host file's time, so it is done once for many.
# The precompiled headers take 330 MB, and tools that are based on clang cannot read them. To use
# such a tool on a build, configure with -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON.

set(cts_standard_headers algorithm array cmath functional map memory optional set span
  sstream string unordered_map vector)
list(TRANSFORM cts_standard_headers REPLACE ".+" "<\\0>")

# CMake has these once for all languages, and the device's clang has overwritten them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(CMAKE_PCH_EXTENSION .gch)
  set(CMAKE_PCH_PROLOGUE "#pragma GCC system_header")
endif()

# A library of those headers and the given ones. It needs the options of the targets that use it.
function(cts_add_precompiled_headers name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/cmake/empty.cpp")
  target_precompile_headers(${name} PRIVATE ${cts_standard_headers} ${ARGN})
endfunction()

# Only for targets of that library's -O level, since GCC 12 can crash on a mix. Files with options of
# their own are left out. With any other mismatch GCC reads the headers again, where clang stops.
function(cts_use_precompiled_headers name)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    return()
  endif()
  foreach(target IN LISTS ARGN)
    set_target_properties(${target} PROPERTIES
      PRECOMPILE_HEADERS_REUSE_FROM ${name} PCH_WARN_INVALID OFF)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      get_property(options SOURCE "${source}" DIRECTORY "${folder}" PROPERTY COMPILE_OPTIONS)
      if(options)
        set_property(SOURCE "${source}" DIRECTORY "${folder}" PROPERTY SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endforeach()
  endforeach()
endfunction()
