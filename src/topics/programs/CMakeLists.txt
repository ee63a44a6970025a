# A composed program is the outcome of hundreds of tries, so this part is worth optimizing.
add_library(cts_programs_search OBJECT
  generator/flow.cpp generator/flow_meaning.cpp
  composed/fit.cpp composed/grow.cpp composed/races.cpp)
target_link_libraries(cts_programs_search PRIVATE cts_topic_headers cts_warnings)

add_library(cts_programs_model STATIC
  generator/calls.cpp generator/hazards.cpp generator/launch.cpp generator/ordering.cpp
  generator/places.cpp generator/program.cpp generator/source.cpp
  composed/judge.cpp composed/source.cpp contexts/fit.cpp contexts/judge.cpp contexts/source.cpp
  hand_offs/edges.cpp hand_offs/fit.cpp hand_offs/judge.cpp hand_offs/source.cpp
  failures/shrink.cpp $<TARGET_OBJECTS:cts_programs_search>)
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
    failures/reproducer.cpp run_cases.cpp selection.cpp auditing/audit_cases.cpp auditing/batch.cpp)
  cts_embed(cts_programs idiom_source "${PROJECT_SOURCE_DIR}/kernels/programs/idioms.hpp"
    "${PROJECT_SOURCE_DIR}/kernels/programs/barriers.hpp")
  target_compile_definitions(cts_programs PRIVATE
    CTS_LAUNCHER="$<TARGET_FILE_NAME:hip-atomics-cts-launch>")
  target_link_libraries(cts_programs
    PUBLIC cts_programs_model
    PRIVATE cts_audit cts_reproducer cts_compiler cts_gpu cts_runner cts_warnings)
  target_compile_options(cts_programs PRIVATE -Og)
  add_dependencies(cts_programs hip-atomics-cts-launch)
endif()
