add_library(serial_machine STATIC serial_machine.cpp)
target_include_directories(serial_machine PUBLIC .)
target_link_libraries(serial_machine PUBLIC cts_values_model cts_warnings)

# A program that links this has the suite's value tests in it, and has to leave them out.
add_library(unit_tests STATIC unit_tests.cpp)
target_include_directories(unit_tests PUBLIC .)
target_sources(unit_tests INTERFACE $<TARGET_OBJECTS:cts_value_tests>)
target_link_libraries(unit_tests PUBLIC cts_values_model Catch2::Catch2 PRIVATE cts_warnings)

set(common LIBRARIES unit_tests serial_machine OPTIMIZATION -Og FILTER "~[atomics]")
cts_add_self_test(oracle-tests "Values: the oracle"
  SOURCES test_edge_values.cpp test_explanations.cpp test_oracle.cpp test_properties.cpp ${common})
cts_add_self_test(plan-tests "Values: plans, operands and what the tests cover"
  SOURCES test_plans.cpp test_registration.cpp test_slices.cpp ${common})

add_executable(cts-oracle-benchmark oracle_benchmark.cpp)
target_link_libraries(cts-oracle-benchmark PRIVATE serial_machine)

if(CTS_DEVICE STREQUAL "sim")
  cts_add_self_test(interleaving-tests "Values: streams, peers and the host interleave"
    SOURCES test_interleaving.cpp LIBRARIES cts_kernels cts_values cts_gpu OPTIMIZATION -Og
    LAUNCHER hipsim --arch ${architecture} --devices 2 --)

  add_executable(explained-cases explained_cases.cpp)
  target_link_libraries(explained-cases
    PRIVATE unit_tests cts_kernels cts_values cts_gpu Catch2::Catch2WithMain cts_warnings)
  target_include_directories(explained-cases PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(explained-cases PRIVATE -Og)
  cts_add_python_test("Values: no fault hides behind a known bug" test_faults_beside_bugs.py
    "HIPSIM='$<TARGET_FILE:hipsim>' --arch ${architecture} --devices 2"
    "CASES=$<TARGET_FILE:explained-cases>")

  add_executable(sliced-cases sliced_cases.cpp)
  target_link_libraries(sliced-cases PRIVATE cts_kernels cts_values cts_gpu cts_runner cts_warnings)
  target_include_directories(sliced-cases PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(sliced-cases PRIVATE -O0)
  cts_add_python_test("Values: slices lose no fault" test_faults_in_slices.py
    "HIPSIM='$<TARGET_FILE:hipsim>' --arch ${architecture}" "CASES=$<TARGET_FILE:sliced-cases>")
endif()
