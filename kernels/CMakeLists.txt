add_subdirectory(values)
add_subdirectory(litmus)
add_subdirectory(collective)
add_subdirectory(programs)
add_subdirectory(benchmark)

# On its own, so that a program with other kernels need not link these.
cts_add_kernels(cts_device_variable_object common/device_variable.hip)
add_library(cts_device_variable STATIC $<TARGET_OBJECTS:cts_device_variable_object>)
