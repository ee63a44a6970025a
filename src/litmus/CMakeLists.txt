# Cases, plans and the judge: pure host code, with no HIP in it.
add_library(cts_litmus_model STATIC cases.cpp host_party.cpp plan.cpp promises.cpp tally.cpp)
target_include_directories(cts_litmus_model INTERFACE ..)
target_link_libraries(cts_litmus_model PUBLIC cts_model PRIVATE cts_warnings)

# Whatever links this also links the kernels.
add_library(cts_litmus STATIC arena.cpp kernel_table.cpp run.cpp)
target_link_libraries(cts_litmus
  PUBLIC cts_litmus_model
  PRIVATE cts_launch cts_run cts_hip_runtime cts_warnings)
