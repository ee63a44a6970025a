# Without kernels, so that the self-tests can bring faulty ones.
add_library(cts_collective_host STATIC cases.cpp judge.cpp launch.cpp plan.cpp reference.cpp)
target_include_directories(cts_collective_host PUBLIC ..)
target_link_libraries(cts_collective_host
  PUBLIC cts_model
  PRIVATE cts_launch cts_hip_runtime cts_warnings)

add_library(cts_collective STATIC run_cases.cpp)
target_link_libraries(cts_collective
  PUBLIC cts_collective_host
  PRIVATE cts_collective_kernels cts_run cts_warnings)
