# Enables the HIP language. Defines CTS_ROCM_ROOT, CTS_DEVICE_LANGUAGE, cts_check_hip_flag and the
# targets cts_hip_headers, cts_hip_runtime and cts_hiprtc, which are for the host compiler.

include("${CMAKE_CURRENT_LIST_DIR}/HipCompiler.cmake")
cts_choose_hip_compiler()
cts_choose_hip_architectures()

set(CMAKE_HIP_STANDARD 20)
set(CMAKE_HIP_STANDARD_REQUIRED ON)
set(CMAKE_HIP_EXTENSIONS OFF)
# clang 24 links the runtime by a path that Debian lacks, and CMake then cannot identify it. The
# suite names the runtime itself.
execute_process(COMMAND "${CMAKE_HIP_COMPILER}" -dumpversion OUTPUT_VARIABLE cts_clang_version)
set(cts_hip_flags "${CMAKE_HIP_FLAGS}")
if(cts_clang_version VERSION_GREATER_EQUAL 24)
  string(APPEND CMAKE_HIP_FLAGS " -no-hip-rt")
  add_link_options($<$<LINK_LANGUAGE:HIP>:-no-hip-rt>)
endif()
enable_language(HIP)
set(CMAKE_HIP_FLAGS "${cts_hip_flags}")
set(CTS_DEVICE_LANGUAGE HIP)
set(CTS_ROCM_ROOT "${CMAKE_HIP_COMPILER_ROCM_ROOT}")

include(CheckCompilerFlag)
include(CheckSourceCompiles)
# It does not link, or trouble with the runtime's library would pass for a missing flag.
function(cts_check_hip_flag flag result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_compiler_flag(HIP ${flag} ${result})
endfunction()

find_path(CTS_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS "${CTS_ROCM_ROOT}/include" REQUIRED)
find_library(CTS_HIP_LIBRARY amdhip64 HINTS "${CTS_ROCM_ROOT}/lib" REQUIRED)
# Only beside the runtime: another release's hipRTC would be tested in this one's name.
cmake_path(GET CTS_HIP_LIBRARY PARENT_PATH cts_hip_library_dir)
find_library(CTS_HIPRTC_LIBRARY hiprtc PATHS "${cts_hip_library_dir}" NO_DEFAULT_PATH)

# The HIP compiler searches this directory by itself, so CMake would leave it out of the RUNPATH,
# and the loader would find no ROCm or another.
if(NOT cts_hip_library_dir MATCHES "^(/usr)?/lib")
  list(APPEND CMAKE_INSTALL_RPATH "${cts_hip_library_dir}")
endif()

# The HIP compiler links. By default it may want PIE objects, which RHEL's gcc does not make.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("int main() { return __PIE__; }" CTS_HOST_COMPILER_MAKES_PIE)
if(NOT CTS_HOST_COMPILER_MAKES_PIE)
  add_link_options($<$<LINK_LANGUAGE:HIP>:-no-pie>)
endif()

add_library(cts_hip_headers INTERFACE)
target_include_directories(cts_hip_headers SYSTEM INTERFACE "${CTS_HIP_INCLUDE_DIR}")
target_compile_definitions(cts_hip_headers INTERFACE __HIP_PLATFORM_AMD__)

if(CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 24)
  # It deprecates __hip_atomic_*, which are still under test.
  add_compile_options($<$<COMPILE_LANGUAGE:HIP>:-Wno-hip-deprecated-builtins>)
  # It no longer declares some functions that HIP 7.2's hip_fp16.h calls.
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_source_compiles(HIP "#include <hip/hip_fp16.h>" CTS_HAS_HALF_HEADERS)
  unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
  if(NOT CTS_HAS_HALF_HEADERS)
    message(STATUS "This clang cannot compile hip_fp16.h, so wrappers on 16-bit floats will skip")
    target_compile_definitions(cts_hip_headers INTERFACE CTS_WITHOUT_HALF_HEADERS)
  endif()
endif()

function(cts_check_clusters)
  set(CMAKE_REQUIRED_INCLUDES "${CTS_HIP_INCLUDE_DIR}")
  set(CMAKE_REQUIRED_DEFINITIONS -D__HIP_PLATFORM_AMD__)
  check_source_compiles(CXX "#include <hip/hip_runtime_api.h>
    int main() { return hipLaunchAttributeClusterDimension; }" CTS_HIP_LAUNCHES_CLUSTERS)
  if(CTS_HIP_LAUNCHES_CLUSTERS)
    target_compile_definitions(cts_hip_headers INTERFACE CTS_HIP_LAUNCHES_CLUSTERS)
  endif()
endfunction()
cts_check_clusters()

include("${CMAKE_CURRENT_LIST_DIR}/Wrappers.cmake")
cts_ask_whether_wrappers_take_any_memory(CTS_WRAPPERS_TAKE_ANY_MEMORY)
message(STATUS "HIP's wrappers take any memory without a flag: ${CTS_WRAPPERS_TAKE_ANY_MEMORY}")

add_library(cts_hip_runtime INTERFACE)
target_link_libraries(cts_hip_runtime INTERFACE cts_hip_headers "${CTS_HIP_LIBRARY}")

# hipRTC was part of the runtime before it got a library of its own.
add_library(cts_hiprtc INTERFACE)
target_link_libraries(cts_hiprtc INTERFACE
  cts_hip_runtime $<$<BOOL:${CTS_HIPRTC_LIBRARY}>:${CTS_HIPRTC_LIBRARY}>)
