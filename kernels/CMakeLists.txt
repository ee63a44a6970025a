add_subdirectory(values)
add_subdirectory(litmus)
add_subdirectory(collective)
add_subdirectory(benchmark)

# On its own, so that a program with other kernels need not link these.
cts_add_kernels(cts_facts_object common/facts.hip)
add_library(cts_facts STATIC $<TARGET_OBJECTS:cts_facts_object>)
