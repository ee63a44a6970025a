if(NOT CTS_DEVICE STREQUAL "nvidia")
  add_executable(cts-scan-kernels scan_kernels.cpp)
  target_link_libraries(cts-scan-kernels PRIVATE cts_headers cts_warnings)

  list(JOIN CMAKE_HIP_ARCHITECTURES "," architectures)
  set(check_scan "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/check_scan.py"
    ${CTS_SCAN} "${CMAKE_HIP_COMPILER}" "${architectures}" "$<TARGET_FILE:cts-scan-kernels>"
    "$<TARGET_OBJECTS:cts_kernels>")
  add_test(NAME "Kernels have the optimizer's scan only where it is on"
    COMMAND ${check_scan} COMMAND_EXPAND_LISTS)
  # For scripts/matrix, which checks each variant without building the other self-tests.
  add_custom_target(cts-check-scan COMMAND ${check_scan} COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(cts-check-scan cts_kernels cts-scan-kernels)
endif()

if(CTS_DEVICE STREQUAL "sim")
  add_test(NAME "The installed suite runs after a move"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_install.sh"
            "${CMAKE_COMMAND}" "${CMAKE_CTEST_COMMAND}" "${PROJECT_BINARY_DIR}")
  set(real_suite
    "TREE=${PROJECT_BINARY_DIR}" "REAL_COMPILER=${CMAKE_HIP_COMPILER}" "ARCHITECTURE=${architecture}")
  cts_add_python_test("The compiler under test is executed" test_compiler_under_test.py ${real_suite})
  cts_add_python_test("Trouble with the machine is no verdict on the compiler"
    test_machine_trouble.py ${real_suite})
  cts_add_python_test("A known issue waives only its own bug" test_second_bugs.py ${real_suite})
  cts_add_python_test("Each witness shows where it says, and nowhere else" test_witnesses.py
    ${real_suite})
  cts_add_python_test("Litmus tests that are compiled at run time catch wrong code" test_litmus.py
    ${real_suite})
  cts_add_python_test("Other runtimes and headers are noticed" test_machines.py ${real_suite})
  cts_add_python_test("Cases give the same results in any company" test_streams.py
    "TREE=${PROJECT_BINARY_DIR}")
  if(NOT CMAKE_HIP_ARCHITECTURES MATCHES "gfx1030|generic")
    set(name "A GPU that the build has no code for is refused")
    add_test(NAME "${name}"
      COMMAND hipsim --arch gfx1030 -- "$<TARGET_FILE:hip-atomics-cts>" "[atomicAdd][rmw]")
    set_property(TEST "${name}" PROPERTY
      PASS_REGULAR_EXPRESSION "the GPU is a gfx1030, but this build is for")
  endif()
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
