add_library(cts_lowering_model STATIC
  probes/calls.cpp probes/code_probes.cpp probes/ir_probes.cpp probes/probe.cpp
  reading/instructions.cpp reading/ir_reader.cpp reading/ptx_reader.cpp
  rules/amdgpu_rules.cpp rules/ir_rules.cpp rules/ptx.cpp rules/table_entry.cpp)
target_link_libraries(cts_lowering_model
  PUBLIC cts_topic_headers cts_audit cts_compiling PRIVATE cts_warnings)
# The time of these cases is the compiler's, so optimizing further would only slow the build.
target_compile_options(cts_lowering_model PRIVATE -Og)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_lowering STATIC
    batch.cpp probes/checks.cpp rules/judge.cpp reproducer.cpp run_lowering.cpp probes/sources.cpp)
  target_link_libraries(cts_lowering
    PUBLIC cts_lowering_model cts_compiler PRIVATE cts_reproducer cts_runner cts_warnings)
  target_compile_options(cts_lowering PRIVATE -Og)
endif()
