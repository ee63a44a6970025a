add_library(cts_lowering_model STATIC
  amdgpu_listing.cpp
  amdgpu_rules.cpp
  ir_reader.cpp
  ir_rules.cpp
  listing.cpp
  memory_models.cpp
  paths.cpp
  probe.cpp
  probe_lists.cpp
  ptx.cpp
  table_entry.cpp)
target_link_libraries(cts_lowering_model PUBLIC cts_topic_headers cts_narrow PRIVATE cts_warnings)
# The time of these cases is the compiler's, so optimizing further would only slow the build.
target_compile_options(cts_lowering_model PRIVATE -Og)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_lowering STATIC
    batch.cpp checks.cpp judge.cpp reproducer.cpp run_lowering.cpp sources.cpp)
  target_link_libraries(cts_lowering
    PUBLIC cts_lowering_model cts_compiler PRIVATE cts_device cts_runner cts_warnings)
  target_compile_options(cts_lowering PRIVATE -Og)
endif()
