add_library(cts_audit STATIC
  acquire_rules.cpp amdgpu_instruction.cpp audit.cpp calls.cpp compile.cpp fences.cpp inference.cpp
  ir_atomic.cpp ir_operations.cpp listing.cpp matching.cpp memory_models.cpp numbered_ir.cpp
  paths.cpp release_rules.cpp rules.cpp)
target_link_libraries(cts_audit PUBLIC cts_catalog cts_utilities PRIVATE cts_warnings)

add_executable(hip-atomics-cts-audit main.cpp)
target_link_libraries(hip-atomics-cts-audit PRIVATE cts_audit cts_warnings)
if(CTS_DEVICE_LANGUAGE STREQUAL "HIP")
  set(compiler "${CMAKE_HIP_COMPILER}")
  list(JOIN CMAKE_HIP_ARCHITECTURES " " targets)
endif()
target_compile_definitions(hip-atomics-cts-audit PRIVATE
  "CTS_BUILD_COMPILER=\"${compiler}\"" "CTS_BUILD_TARGETS=\"${targets}\"")

# Their time goes into the compiler and the disassembler.
foreach(target cts_audit hip-atomics-cts-audit)
  target_compile_options(${target} PRIVATE -Og)
endforeach()
