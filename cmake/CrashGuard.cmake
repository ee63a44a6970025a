# Compiles a target's device code through a launcher that leaves out the kernels which crash the
# compiler, so that they cost their own cases and not the build.

set(CTS_CRASH_CACHE_DIR "$ENV{CTS_CRASH_CACHE_DIR}" CACHE PATH
  "Where to remember which kernels crash which compiler; by default, the build directory")
if(NOT CTS_CRASH_CACHE_DIR)
  set(CTS_CRASH_CACHE_DIR "${PROJECT_BINARY_DIR}/crashed-kernels")
endif()

function(cts_guard_against_compiler_crashes target)
  set(language ${CTS_DEVICE_LANGUAGE})
  # Before CMake 3.25 a launcher cannot ask where a target is. $<1:> keeps out a folder for each
  # configuration.
  set(folder "${PROJECT_BINARY_DIR}/libexec")
  set_property(TARGET cts-crash-guard PROPERTY RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>")
  set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
    "${folder}/cts-crash-guard" "${CTS_CRASH_CACHE_DIR}" "${CMAKE_${language}_COMPILER}"
    ${CMAKE_${language}_COMPILER_LAUNCHER})
  add_dependencies(${target} cts-crash-guard)
endfunction()
