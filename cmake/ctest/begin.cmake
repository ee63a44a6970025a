# Read by ctest before any entry is added: takes the results directory and writes the manifest.
# Sets cts_level_labels, cts_records, cts_gpus and cts_all_peers, and the tests' variables.

if(NOT DEFINED ENV{HIP_ATOMICS_CTS_HOOKED})
  return()
endif()
unset(ENV{HIP_ATOMICS_CTS_HOOKED})

execute_process(
  COMMAND python3 "${cts_data}/scripts/lib/run.py" ctest.ctest_begin "${cts_tree}" "${cts_results}"
          "--started-in=$ENV{PWD}"
  OUTPUT_VARIABLE code RESULT_VARIABLE status)
if(status EQUAL 0)
  cmake_language(EVAL CODE "${code}")
else()
  set(cts_refusal "the suite's scripts need python3, 3.9 or later, and could not run: ${status}")
  # The last run's results must not pass for this one's.
  file(STRINGS /proc/self/cmdline lists REGEX "^(-N$|--show-only|--print-labels)")
  if(NOT lists AND EXISTS "${cts_results}/results.json" AND NOT EXISTS "${cts_results}/running")
    file(TOUCH "${cts_results}/running")
    file(RENAME "${cts_results}/results.json" "${cts_results}/previous-results.json")
    file(REMOVE
      "${cts_results}/junit.xml" "${cts_results}/summary.txt" "${cts_results}/report.html")
  endif()
endif()
if(DEFINED cts_refusal)
  # CMake does not wrap an indented line.
  message(FATAL_ERROR " ${cts_refusal}")
endif()
