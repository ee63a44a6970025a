add_executable(hip-atomics-cts tests.cpp)
target_include_directories(hip-atomics-cts PRIVATE "${PROJECT_SOURCE_DIR}/checkout")
target_link_libraries(hip-atomics-cts PRIVATE cts_runner cts_kernels)
target_compile_options(hip-atomics-cts PRIVATE -O0)
