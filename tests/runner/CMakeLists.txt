add_executable(fake-suite fake_suite.cpp)
target_link_libraries(fake-suite PRIVATE cts_main cts_runner cts_warnings)
# Catch2's macros are slow to optimize, and nothing here needs it.
target_compile_options(fake-suite PRIVATE -O0)

foreach(subject
    bad_input deaths describe histograms known_issues own_compiler record replay sharing verdicts)
  add_test(NAME "Runner: ${subject}"
    COMMAND "${Python3_EXECUTABLE}" -B -m unittest test_${subject}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties("Runner: ${subject}" PROPERTIES
    LABELS selftest ENVIRONMENT "FAKE_SUITE=$<TARGET_FILE:fake-suite>")
endforeach()
