if(CTS_DEVICE STREQUAL "sim")
  cts_add_python_test("Reproducers show their bugs, and nothing else" test_reproducers.py
    "TREE=${PROJECT_BINARY_DIR}" "REAL_COMPILER=${CMAKE_HIP_COMPILER}" "ARCHITECTURE=${architecture}")
endif()
