# scripts/known-bugs compiles these files too, without CMake, so they may use only the utilities.
add_library(cts_known_bugs STATIC bug.cpp witness.cpp)
target_link_libraries(cts_known_bugs PUBLIC cts_utilities PRIVATE cts_warnings)

add_library(cts_bug_reports STATIC diagnosis.cpp issue.cpp llvm_tools.cpp)
target_link_libraries(cts_bug_reports PUBLIC cts_known_bugs PRIVATE cts_warnings)

add_executable(hip-atomics-cts-bugs main.cpp)
target_link_libraries(hip-atomics-cts-bugs PRIVATE cts_bug_reports cts_warnings)

# Their time goes into the compiler under test.
foreach(target cts_known_bugs cts_bug_reports hip-atomics-cts-bugs)
  target_compile_options(${target} PRIVATE -Og)
endforeach()
