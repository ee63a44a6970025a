# Readers and rules, which need neither a compiler nor the frame of a run.
add_library(cts_lowering_rules STATIC
  amdgpu_listing.cpp
  amdgpu_rules.cpp
  ir_reader.cpp
  ir_rules.cpp
  listing.cpp
  memory_models.cpp
  paths.cpp
  probe.cpp
  ptx.cpp
  words.cpp)
target_link_libraries(cts_lowering_rules PUBLIC cts_model PRIVATE cts_warnings)

add_library(cts_lowering STATIC
  batch.cpp
  checks.cpp
  compiler.cpp
  judge.cpp
  narrow.cpp
  probe_lists.cpp
  process.cpp
  run_lowering.cpp
  sources.cpp)
target_link_libraries(cts_lowering
  PUBLIC cts_lowering_rules PRIVATE cts_run cts_device cts_warnings)
if(CTS_DEVICE STREQUAL "nvidia")
  cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH cuda_root)
  set_property(SOURCE compiler.cpp PROPERTY COMPILE_DEFINITIONS "CTS_CUDA_ROOT=\"${cuda_root}\"")
endif()

# The time of these cases is the compiler's, so optimizing further would only slow the build.
foreach(target cts_lowering_rules cts_lowering)
  target_compile_options(${target} PRIVATE -Og)
endforeach()
