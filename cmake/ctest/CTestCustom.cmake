# Read by ctest from the top of the tree: merges the records and prints the summary.
include("${CMAKE_CURRENT_LIST_DIR}/share/hip-atomics-cts/ctest/settings.cmake")

set(CTEST_CUSTOM_POST_TEST
  "python3 \"${cts_data}/scripts/lib/run.py\" ctest.ctest_end \"${cts_tree}\" \"${cts_results}\"")
set(CTEST_CUSTOM_POST_MEMCHECK "${CTEST_CUSTOM_POST_TEST}")
# Tells begin.cmake that a run which it begins will be ended.
set(ENV{HIP_ATOMICS_CTS_HOOKED} 1)

# A test with known issues counts as passed, and its output must still name them in JUnit.
set(CTEST_CUSTOM_MAXIMUM_PASSED_TEST_OUTPUT_SIZE 16384)
set(CTEST_CUSTOM_TEST_OUTPUT_TRUNCATION middle)
