# The suite's test levels, in the format that ROCm's TheRock uses for its components.
# Every test has all four labels. The label given to `ctest -L` chooses how many of each test's
# cases run, as scripts/lib/cts/ctest/ctest_options.py defines. The patterns are regular
# expressions for ctest's test names.

test_categories:
  quick:
    description: Every value and collective kernel once, and a sample of the other cases
    test_patterns: [".*"]
    labels: [quick]
  standard:
    description: Every pair of address pattern, lane mask, block size and kind of memory
    test_patterns: [".*"]
    labels: [standard]
  comprehensive:
    description: The cases of standard, each with four seeds
    test_patterns: [".*"]
    labels: [comprehensive]
  full:
    description: Every combination of pattern, mask, block size and memory, filling the device
    test_patterns: [".*"]
    labels: [full]

execution_settings:
  # In seconds. These are the times that TheRock allows, and not measurements.
  category_timeouts:
    quick: 300
    standard: 1800
    comprehensive: 7200
    full: 14400
