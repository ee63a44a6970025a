# The Python tests here need herd7, so scripts/check runs them under the current ROCm.
add_executable(list-built-litmus-tests EXCLUDE_FROM_ALL list_built_tests.cpp)
target_link_libraries(list-built-litmus-tests PRIVATE cts_lisa cts_warnings)
target_include_directories(list-built-litmus-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(list-built-litmus-tests PRIVATE -Og)
