add_library(serial_machine STATIC serial_machine.cpp)
target_link_libraries(serial_machine PUBLIC cts_model cts_warnings)

add_executable(harness-tests
  test_edge_values.cpp test_oracle.cpp test_plans.cpp test_properties.cpp test_support.cpp)
add_executable(registration-tests test_registration.cpp)
target_link_libraries(registration-tests PRIVATE cts_unit)
foreach(target harness-tests registration-tests)
  target_link_libraries(${target} PRIVATE serial_machine Catch2::Catch2WithMain)
  # Catch2's macros are slow to optimize.
  target_compile_options(${target} PRIVATE -Og)
endforeach()
add_test(NAME "Plans, oracles and the support table" COMMAND harness-tests)
add_test(NAME "The tests cover what they claim" COMMAND registration-tests "[registration]")

add_executable(cts-oracle-benchmark oracle_benchmark.cpp)
target_link_libraries(cts-oracle-benchmark PRIVATE serial_machine)

add_executable(cts-coverage-table coverage_table.cpp)
target_link_libraries(cts-coverage-table PRIVATE cts_model cts_warnings)
if(NOT CTS_DEVICE STREQUAL "nvidia")
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  set(hip_command "'${CMAKE_HIP_COMPILER}' ${CMAKE_HIP_FLAGS} --offload-arch=${architecture}")
endif()
add_test(NAME "The table of functions matches the docs and headers"
  COMMAND "${CMAKE_COMMAND}" -E env "HIP_COMMAND=${hip_command}"
          "COVERAGE_TABLE=$<TARGET_FILE:cts-coverage-table>" "SUITE=$<TARGET_FILE:hip-atomics-cts>"
          "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_coverage.py")

if(CTS_DEVICE STREQUAL "sim")
  add_executable(interleaving-tests test_interleaving.cpp)
  target_link_libraries(interleaving-tests
    PRIVATE cts_kernels cts_launch Catch2::Catch2WithMain cts_warnings)
  target_compile_options(interleaving-tests PRIVATE -Og)
  add_test(NAME "Streams, peers and the host interleave"
    COMMAND hipsim --arch ${architecture} --devices 2 -- "$<TARGET_FILE:interleaving-tests>")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
