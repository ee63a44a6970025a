add_executable(litmus-tests test_plans.cpp test_shapes.cpp test_verdicts.cpp)
target_link_libraries(litmus-tests PRIVATE cts_litmus_model Catch2::Catch2WithMain cts_warnings)
target_compile_options(litmus-tests PRIVATE -Og)
add_test(NAME "Litmus shapes, plans and verdicts" COMMAND litmus-tests)

# For NVIDIA, clang 22 gives every atomic the system's scope.
if(NOT CTS_DEVICE STREQUAL "nvidia")
  add_executable(litmus-code-tests test_generated_code.cpp)
  target_link_libraries(litmus-code-tests
    PRIVATE cts_litmus_model cts_lowering cts_run Catch2::Catch2WithMain cts_warnings)
  target_compile_definitions(litmus-code-tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_compile_options(litmus-code-tests PRIVATE -O0)
  add_test(NAME "Litmus kernels have the scope and order in their names" COMMAND litmus-code-tests)
endif()

if(CTS_DEVICE STREQUAL "sim")
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  add_test(NAME "Litmus tests fail where memory is faulty"
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_on_hipsim.py"
            "$<TARGET_FILE:hipsim>" --arch ${architecture} --devices 2 --
            "$<TARGET_FILE:hip-atomics-cts>")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
