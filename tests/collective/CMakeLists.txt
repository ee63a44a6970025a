add_executable(collective-tests test_judge.cpp)
target_link_libraries(collective-tests
  PRIVATE cts_collective_host Catch2::Catch2WithMain cts_warnings)
target_compile_options(collective-tests PRIVATE -O0)
add_test(NAME "The collectives' plans and judge" COMMAND collective-tests)

if(CTS_DEVICE STREQUAL "sim")
  cts_add_kernels(collective_mutants mutants.hip)
  target_include_directories(collective_mutants PRIVATE "${PROJECT_SOURCE_DIR}/kernels")

  add_executable(collective-mutant-tests test_mutants.cpp)
  target_link_libraries(collective-mutant-tests PRIVATE
    collective_mutants cts_collective_host cts_hip_runtime Catch2::Catch2WithMain cts_warnings)
  target_compile_options(collective-mutant-tests PRIVATE -O0)
  target_compile_definitions(collective-mutant-tests PRIVATE
    WORKLOADS_SOURCE="${PROJECT_SOURCE_DIR}/kernels/collective/workloads.hpp")
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  add_test(NAME "Wrong collectives are caught"
    COMMAND hipsim --arch ${architecture} -- "$<TARGET_FILE:collective-mutant-tests>")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
