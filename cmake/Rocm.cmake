# Enables the HIP language. Defines CTS_ROCM_ROOT, CTS_DEVICE_LANGUAGE and the targets
# cts_hip_headers, cts_hip_runtime and cts_hiprtc, which are for the host compiler.

# Debian's HIP 5.2 works only with the compiler and paths that its hipcc would pass.
function(cts_adopt_hipcc_settings)
  find_program(CTS_HIPCC hipcc HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin)
  if(NOT CTS_HIPCC)
    return()
  endif()
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env HIPCC_VERBOSE=1
            "${CTS_HIPCC}" --offload-arch=gfx90a -fsyntax-only "-###" -x hip /dev/null
    OUTPUT_VARIABLE command ERROR_QUIET)
  if(NOT command MATCHES "hipcc-cmd: +\"?([^ \"]+)")
    return()
  endif()
  set(CMAKE_HIP_COMPILER "${CMAKE_MATCH_1}" CACHE FILEPATH "HIP compiler")
  string(REGEX MATCHALL "--(hip-version|rocm-path|hip-device-lib-path)=[^ ]+" paths "${command}")
  list(REMOVE_DUPLICATES paths)
  list(JOIN paths " " paths)
  string(REPLACE "\"" "" paths "${paths}")
  string(STRIP "${paths} $ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS}" flags)
  set(CMAKE_HIP_FLAGS "${flags}" CACHE STRING "Flags for the HIP compiler" FORCE)
endfunction()

if(NOT CMAKE_HIP_COMPILER AND "$ENV{HIPCXX}" STREQUAL "")
  cts_adopt_hipcc_settings()
endif()
if(CTS_DEVICE STREQUAL "sim")
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD architectures to build for")
endif()

set(CMAKE_HIP_STANDARD 20)
set(CMAKE_HIP_STANDARD_REQUIRED ON)
set(CMAKE_HIP_EXTENSIONS OFF)
enable_language(HIP)
set(CTS_DEVICE_LANGUAGE HIP)
set(CTS_ROCM_ROOT "${CMAKE_HIP_COMPILER_ROCM_ROOT}")

find_path(CTS_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS "${CTS_ROCM_ROOT}/include" REQUIRED)
find_library(CTS_HIP_LIBRARY amdhip64 HINTS "${CTS_ROCM_ROOT}/lib" REQUIRED)
find_library(CTS_HIPRTC_LIBRARY hiprtc HINTS "${CTS_ROCM_ROOT}/lib")

add_library(cts_hip_headers INTERFACE)
target_include_directories(cts_hip_headers SYSTEM INTERFACE "${CTS_HIP_INCLUDE_DIR}")
target_compile_definitions(cts_hip_headers INTERFACE __HIP_PLATFORM_AMD__)

add_library(cts_hip_runtime INTERFACE)
target_link_libraries(cts_hip_runtime INTERFACE cts_hip_headers "${CTS_HIP_LIBRARY}")

# hipRTC was part of the runtime before it got a library of its own.
add_library(cts_hiprtc INTERFACE)
target_link_libraries(cts_hiprtc INTERFACE
  cts_hip_runtime $<$<BOOL:${CTS_HIPRTC_LIBRARY}>:${CTS_HIPRTC_LIBRARY}>)
