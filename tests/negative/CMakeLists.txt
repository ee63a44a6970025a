add_executable(negative-tests test_checker.cpp test_formats.cpp)
target_include_directories(negative-tests PRIVATE "${PROJECT_SOURCE_DIR}/src/negative")
target_link_libraries(negative-tests PRIVATE cts_negative Catch2::Catch2WithMain cts_warnings)
# Catch2's macros are slow to optimize, and nothing here needs it.
target_compile_options(negative-tests PRIVATE -O0)

add_test(NAME "Negative cases: formats and coverage" COMMAND negative-tests "~[hiprtc]")
if(TARGET cts_hiprtc)
  add_test(NAME "Negative cases: the checker on hipRTC" COMMAND negative-tests "[hiprtc]")
endif()
get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
