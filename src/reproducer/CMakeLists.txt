add_library(cts_reproducer STATIC folder.cpp prune.cpp script.cpp source.cpp write.cpp)
target_link_libraries(cts_reproducer
  PUBLIC cts_bug_reports cts_catalog PRIVATE cts_runner cts_warnings)
# It runs only after a failure, so optimizing further would only slow the build.
target_compile_options(cts_reproducer PRIVATE -Og)
