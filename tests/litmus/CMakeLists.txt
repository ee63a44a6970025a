cts_add_self_test(litmus-tests "The litmus table, plans and verdicts"
  SOURCES test_lisa.cpp test_plans.cpp test_table.cpp test_verdicts.cpp
  LIBRARIES cts_lisa OPTIMIZATION -Og)
target_compile_definitions(litmus-tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# For NVIDIA, clang 22 gives every atomic the system's scope.
if(CTS_DEVICE_LANGUAGE STREQUAL "HIP")
  cts_add_self_test(litmus-code-tests "Litmus kernels have the scope and order in their names"
    SOURCES test_generated_code.cpp LIBRARIES cts_litmus_model cts_lowering cts_runner)
  target_compile_definitions(litmus-code-tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
endif()

if(CTS_DEVICE STREQUAL "sim")
  cts_add_self_test(litmus-queue-tests "Litmus threads meet on four hardware queues"
    SOURCES test_queues.cpp LIBRARIES cts_litmus_kernels cts_litmus cts_gpu cts_runner
    LAUNCHER hipsim --arch ${architecture} --hardware-queues 4 --)
  add_test(NAME "Litmus tests fail where memory is faulty"
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_on_hipsim.py"
            "$<TARGET_FILE:hipsim>" --arch ${architecture} --devices 2 --
            "$<TARGET_FILE:hip-atomics-cts>")
  set_property(TEST "Litmus tests fail where memory is faulty"
    PROPERTY ENVIRONMENT "PYTHONPATH=${CTS_SCRIPTS_DIR}/lib")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
