cts_add_kernels(cts_litmus_kernels global.hip shared.hip system.hip)
set_source_files_properties(system.hip PROPERTIES COMPILE_OPTIONS "${CTS_ANY_MEMORY_FLAGS}")
cts_guard_against_compiler_crashes(cts_litmus_kernels)
