add_library(cts_benchmark STATIC
  functions.cpp judge.cpp measure.cpp plan.cpp table.cpp timing.cpp workloads.cpp)
target_link_libraries(cts_benchmark
  PUBLIC cts_collective
  PRIVATE cts_benchmark_kernels cts_launch cts_run cts_hip_runtime cts_warnings)
