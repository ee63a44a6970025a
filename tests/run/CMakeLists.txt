add_executable(fake-suite fake_suite.cpp)
target_link_libraries(fake-suite PRIVATE cts_main cts_run cts_warnings)
# Catch2's macros are slow to optimize, and nothing here needs it.
target_compile_options(fake-suite PRIVATE -O0)

foreach(topic bad_input deaths histograms known_issues own_compiler record replay sharing verdicts)
  add_test(NAME "Frame: ${topic}"
    COMMAND "${Python3_EXECUTABLE}" -B -m unittest test_${topic}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties("Frame: ${topic}" PROPERTIES
    LABELS selftest ENVIRONMENT "FAKE_SUITE=$<TARGET_FILE:fake-suite>")
endforeach()
