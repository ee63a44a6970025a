add_executable(fake-suite fake_suite.cpp)
target_link_libraries(fake-suite PRIVATE cts_main cts_run cts_warnings)
