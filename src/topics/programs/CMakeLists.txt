add_library(cts_programs_model STATIC
  generator/context.cpp generator/hand_off.cpp generator/hazards.cpp generator/launch.cpp
  generator/parts.cpp generator/program.cpp failures/shrink.cpp)
target_link_libraries(cts_programs_model PUBLIC cts_topic_headers PRIVATE cts_warnings)
cts_embed(cts_programs_model stand_in_files "${PROJECT_SOURCE_DIR}/kernels/common/hip_scopes.hpp"
  "${PROJECT_SOURCE_DIR}/kernels/common/hip_builtins.hpp")
# The time goes into the compiler under test.
target_compile_options(cts_programs_model PRIVATE -Og)

if(CTS_DEVICE_LANGUAGE)
  add_executable(hip-atomics-cts-launch running/launcher.cpp)
  target_link_libraries(hip-atomics-cts-launch PRIVATE cts_programs_model cts_gpu cts_runner
    cts_warnings)
  target_compile_options(hip-atomics-cts-launch PRIVATE -Og)
  install(TARGETS hip-atomics-cts-launch RUNTIME DESTINATION bin)

  add_library(cts_programs STATIC
    running/executor.cpp running/guard.cpp idioms/idiom_reproducer.cpp idioms/idioms.cpp
    failures/reproducer.cpp run_cases.cpp)
  cts_embed(cts_programs idiom_source "${PROJECT_SOURCE_DIR}/kernels/programs/idioms.hpp"
    "${PROJECT_SOURCE_DIR}/kernels/programs/barriers.hpp")
  target_compile_definitions(cts_programs PRIVATE
    CTS_LAUNCHER="$<TARGET_FILE_NAME:hip-atomics-cts-launch>")
  target_link_libraries(cts_programs
    PUBLIC cts_programs_model PRIVATE cts_reproducer cts_compiler cts_gpu cts_runner cts_warnings)
  target_compile_options(cts_programs PRIVATE -Og)
  add_dependencies(cts_programs hip-atomics-cts-launch)
endif()
