# Read by ctest from the top of the tree: merges the records and prints the summary.
include("${CMAKE_CURRENT_LIST_DIR}/share/hip-atomics-cts/ctest/settings.cmake")

set(hook "python3 \"${cts_data}/scripts/lib/run.py\" ctest_hook")
set(paths "\"${cts_tree}\" \"${cts_results}\" \"${cts_entries}\"")
set(CTEST_CUSTOM_PRE_TEST "${hook} begin ${paths}")
set(CTEST_CUSTOM_POST_TEST "${hook} end ${paths}")

# A test with known issues counts as passed, and its output must still name them in JUnit.
set(CTEST_CUSTOM_MAXIMUM_PASSED_TEST_OUTPUT_SIZE 16384)
set(CTEST_CUSTOM_TEST_OUTPUT_TRUNCATION middle)
