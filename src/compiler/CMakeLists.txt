# What knows nothing of the toolchain under test. The kernels wait for it, so it is built quickly.
add_library(cts_compiling STATIC crash_search.cpp kernel_symbols.cpp narrow.cpp repairs.cpp)
target_link_libraries(cts_compiling PUBLIC cts_utilities PRIVATE cts_warnings)
target_compile_options(cts_compiling PRIVATE -Og)

add_executable(cts-crash-guard crash_guard.cpp)
target_link_libraries(cts-crash-guard PRIVATE cts_compiling cts_warnings)
target_compile_options(cts-crash-guard PRIVATE -Og)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_compiler STATIC compiler.cpp kernel_group.cpp kernel_modules.cpp stages.cpp)
  target_link_libraries(cts_compiler
    PUBLIC cts_compiling cts_catalog PRIVATE cts_runner cts_warnings)
  target_compile_options(cts_compiler PRIVATE -Og)
endif()
if(CTS_DEVICE STREQUAL "nvidia")
  cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH cuda_root)
  target_compile_definitions(cts_compiler PRIVATE "CTS_CUDA_ROOT=\"${cuda_root}\"")
endif()
