add_executable(benchmark-tests test_benchmark.cpp)
target_link_libraries(benchmark-tests PRIVATE cts_benchmark Catch2::Catch2WithMain cts_warnings)
target_compile_options(benchmark-tests PRIVATE -O0)
add_test(NAME "The benchmarks' checks, sampling and table" COMMAND benchmark-tests)

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
