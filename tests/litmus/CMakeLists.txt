add_executable(litmus-tests test_plans.cpp test_shapes.cpp test_verdicts.cpp)
target_link_libraries(litmus-tests PRIVATE cts_litmus_model Catch2::Catch2WithMain cts_warnings)
target_compile_options(litmus-tests PRIVATE -Og)
add_test(NAME "Litmus shapes, plans and verdicts" COMMAND litmus-tests)

if(CTS_DEVICE STREQUAL "sim")
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  add_test(NAME "Litmus tests fail where memory is faulty"
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_on_hipsim.py"
            "$<TARGET_FILE:hipsim>" --arch ${architecture} --devices 2 --
            "$<TARGET_FILE:hip-atomics-cts>")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
