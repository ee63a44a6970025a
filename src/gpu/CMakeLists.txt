add_library(cts_device STATIC device.cpp)
target_link_libraries(cts_device PUBLIC cts_catalog PRIVATE cts_runner cts_hip_runtime cts_warnings)

add_library(cts_gpu STATIC
  buffer.cpp compiled_kernels.cpp kernel.cpp kernel_registry.cpp module.cpp)
target_link_libraries(cts_gpu
  PUBLIC cts_compiler cts_device cts_device_variable cts_hip_runtime
  PRIVATE cts_runner cts_warnings)
