add_executable(audit-deletions deletions.cpp)
target_link_libraries(audit-deletions PRIVATE cts_audit cts_warnings)
target_compile_options(audit-deletions PRIVATE -Og)

if(CTS_DEVICE_LANGUAGE STREQUAL "HIP")
  # The tests compile it by themselves. This gives clang-tidy its flags.
  add_library(audit-kernels OBJECT EXCLUDE_FROM_ALL kernels.hip)
  set(variables "TREE=${PROJECT_BINARY_DIR}" "REAL_COMPILER=${CMAKE_HIP_COMPILER}"
    "DELETIONS=$<TARGET_FILE:audit-deletions>")
  cts_add_python_test("Audit: sources" test_sources.py ${variables})
  cts_add_python_test("Audit: binaries" test_binaries.py ${variables})
endif()
