cts_add_self_test(program-tests "Generated programs: their judges, shrinking and repairs"
  SOURCES test_composed.cpp test_programs.cpp LIBRARIES cts_programs_model cts_compiling)

if(CTS_DEVICE STREQUAL "sim")
  cts_add_python_test("Generated programs catch wrong code and wrong machines" test_on_hipsim.py
    "HIPSIM='$<TARGET_FILE:hipsim>' --arch ${architecture}" "SUITE=$<TARGET_FILE:hip-atomics-cts>")
  cts_add_python_test("Generated programs do a real GPU no known harm" test_on_hardware.py
    "TREE=${PROJECT_BINARY_DIR}" "ARCHITECTURE=${architecture}"
    "PROGRAMS=Unit_Generated_Positive_Contexts_Of")
endif()
