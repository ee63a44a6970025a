add_executable(benchmark-tests test_benchmark.cpp)
target_link_libraries(benchmark-tests PRIVATE cts_benchmark Catch2::Catch2WithMain cts_warnings)
target_compile_options(benchmark-tests PRIVATE -O0)
add_test(NAME "The benchmarks' checks, sampling and table" COMMAND benchmark-tests)

if(CTS_DEVICE STREQUAL "sim")
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  set(suite "$<TARGET_FILE:hip-atomics-cts>")
  add_test(NAME "The benchmarks pass on hipsim"
    COMMAND hipsim --arch ${architecture} -- "${suite}" --fixed-is-failure "[benchmark]")
  add_test(NAME "A benchmark notices a lost update"
    COMMAND hipsim --arch ${architecture} --fault lost-update --
            "${suite}" "Benchmark___hip_atomic_fetch_add - int")
  set_tests_properties("A benchmark notices a lost update" PROPERTIES
    PASS_REGULAR_EXPRESSION "wrong-final: the cell of block")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
