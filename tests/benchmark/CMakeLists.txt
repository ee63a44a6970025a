cts_add_self_test(benchmark-tests "The benchmarks' checks, sampling and table"
  SOURCES test_benchmark.cpp LIBRARIES cts_benchmark_model)

if(CTS_DEVICE STREQUAL "sim")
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
