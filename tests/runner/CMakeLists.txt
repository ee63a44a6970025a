add_executable(fake-suite fake_suite.cpp)
target_link_libraries(fake-suite PRIVATE cts_runner cts_warnings)
# Catch2's macros are slow to optimize, and nothing here needs it.
target_compile_options(fake-suite PRIVATE -O0)

cts_add_python_test("Runner: verdicts, records, deaths and bad input" .
  "FAKE_SUITE=$<TARGET_FILE:fake-suite>" "PYTEST_ADDOPTS=--ignore=test_threads.py")
cts_add_python_test("Runner: threads, on several GPUs" test_threads.py
  "FAKE_SUITE=$<TARGET_FILE:fake-suite>")
