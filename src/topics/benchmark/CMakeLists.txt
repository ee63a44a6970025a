add_library(cts_benchmark_model STATIC judge.cpp measure.cpp plan.cpp table.cpp)
target_link_libraries(cts_benchmark_model PUBLIC cts_topic_headers PRIVATE cts_warnings)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_benchmark STATIC functions.cpp timing.cpp workloads.cpp)
  target_link_libraries(cts_benchmark
    PUBLIC cts_benchmark_model PRIVATE cts_collective cts_values cts_gpu cts_runner cts_warnings)
endif()
