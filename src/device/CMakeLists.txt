find_package(Threads REQUIRED)

add_library(cts_device STATIC device.cpp)
target_link_libraries(cts_device PUBLIC cts_headers PRIVATE cts_run cts_hip_runtime cts_warnings)

# Whatever links this also links the kernels.
add_library(cts_launch STATIC buffer.cpp host_participant.cpp kernel_table.cpp launch.cpp run_cases.cpp)
target_link_libraries(cts_launch
  PUBLIC cts_model cts_device cts_facts
  PRIVATE cts_run cts_hip_runtime Threads::Threads cts_warnings)
