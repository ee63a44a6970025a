add_executable(audit-deletions deletions.cpp)
target_link_libraries(audit-deletions PRIVATE cts_audit cts_warnings)
target_compile_options(audit-deletions PRIVATE -Og)
