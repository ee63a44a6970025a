add_executable(hip-atomics-cts tests.cpp)
target_link_libraries(hip-atomics-cts PRIVATE cts_main cts_runner cts_kernels)
