find_package(Threads REQUIRED)

add_library(cts_values_model STATIC
  case.cpp
  case_list.cpp
  planning/contention_plan.cpp
  oracle/descriptions.cpp
  oracle/edge_oracle.cpp
  planning/edge_plan.cpp
  reproducing/excerpt.cpp
  oracle/explanations.cpp
  oracle/final_value.cpp
  oracle/float_results.cpp
  planning/footprint.cpp
  oracle/loaded_values.cpp
  oracle/old_values.cpp
  planning/operand_generators.cpp
  planning/operands.cpp
  oracle/oracle.cpp
  planning/plan.cpp
  reproducing/right_outcomes.cpp
  planning/semantics.cpp
  reproducing/shrink.cpp
  planning/slices.cpp
  oracle/trail.cpp)
target_link_libraries(cts_values_model PUBLIC cts_topic_headers PRIVATE cts_warnings)
# These run only after a failure, so optimizing further would only slow the build.
set_source_files_properties(oracle/descriptions.cpp reproducing/excerpt.cpp
  reproducing/reproducer.cpp reproducing/right_outcomes.cpp reproducing/shrink.cpp
  PROPERTIES COMPILE_OPTIONS -Og)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_values STATIC host_participant.cpp launch.cpp reproducing/reproducer.cpp
    run_cases.cpp)
  # A self-test links its own in place of this file.
  set_source_files_properties(run_cases.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(cts_values
    PUBLIC cts_values_model PRIVATE cts_reproducer cts_gpu cts_runner Threads::Threads cts_warnings)
endif()
