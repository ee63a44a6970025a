add_library(cts_gpu STATIC
  buffer.cpp device.cpp gpu.cpp kernel.cpp kernel_registry.cpp launch_slots.cpp machine.cpp
  module.cpp)
target_link_libraries(cts_gpu
  PUBLIC cts_compiler cts_device_variable cts_hip_runtime
  PRIVATE cts_runner cts_warnings)

# These run once, or beside a compiler, so optimizing further would only slow the build.
set_source_files_properties(device.cpp machine.cpp module.cpp PROPERTIES COMPILE_OPTIONS -Og)

add_library(cts_main OBJECT ../main.cpp)
target_link_libraries(cts_main PUBLIC cts_gpu cts_reproducer cts_runner PRIVATE cts_warnings)
