# Enables the CUDA language, with clang: nvcc has no __hip_atomic_* builtins. Defines
# CTS_DEVICE_LANGUAGE and the targets cts_hip_headers and cts_hip_runtime, as Rocm.cmake does.

if(CMAKE_VERSION VERSION_LESS 4.2)
  message(FATAL_ERROR "The NVIDIA build needs CMake 4.2 or later, and this is ${CMAKE_VERSION}: "
    "older ones probe clang with an architecture that CUDA 13 dropped")
endif()

if(NOT CMAKE_CUDA_COMPILER AND "$ENV{CUDACXX}" STREQUAL "")
  find_program(CMAKE_CUDA_COMPILER NAMES clang++-22 clang++ REQUIRED)
endif()
if(NOT CUDAToolkit_ROOT AND "$ENV{CUDAToolkit_ROOT}$ENV{CUDA_PATH}" STREQUAL ""
   AND EXISTS /usr/local/cuda)
  set(CUDAToolkit_ROOT /usr/local/cuda)
endif()
if(NOT CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
  set(CMAKE_CUDA_ARCHITECTURES 90)
endif()

set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "The NVIDIA build needs clang, and ${CMAKE_CUDA_COMPILER} is not clang")
endif()
set(CTS_DEVICE_LANGUAGE CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(cts_hip_headers INTERFACE)
target_include_directories(cts_hip_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(cts_hip_headers INTERFACE CTS_PLATFORM_NVIDIA)
# A toolkit newer than clang is no fault of the code, and must not stop a build with -Werror.
target_compile_options(cts_hip_headers INTERFACE
  $<$<COMPILE_LANGUAGE:CUDA>:-Wno-unknown-cuda-version>)

add_library(cts_hip_runtime INTERFACE)
target_link_libraries(cts_hip_runtime INTERFACE cts_hip_headers CUDA::cudart_static)
