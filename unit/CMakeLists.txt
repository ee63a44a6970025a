# These files only register tests, so optimizing them would be wasted time.
add_library(cts_unit OBJECT scoped.cpp wrappers.cpp builtins.cpp random_lanes.cpp)
target_link_libraries(cts_unit PUBLIC cts_headers Catch2::Catch2 PRIVATE cts_warnings)
target_compile_options(cts_unit PRIVATE -O0)

add_executable(hip-atomics-cts negative.cpp litmus.cpp lowering.cpp collective.cpp benchmark.cpp)
target_link_libraries(hip-atomics-cts PRIVATE
  cts_main cts_unit cts_kernels cts_launch cts_negative cts_litmus cts_litmus_kernels
  cts_lowering cts_collective cts_benchmark cts_warnings)
