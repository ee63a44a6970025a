# The real runner.
file(REAL_PATH "${PROJECT_SOURCE_DIR}/checkout" checkout)
add_library(cts_headers INTERFACE)
target_include_directories(cts_headers INTERFACE "${checkout}/include")
add_subdirectory("${checkout}/src/utilities" utilities)
add_subdirectory("${checkout}/src/catalog" catalog)
add_subdirectory("${checkout}/src/known_bugs" known_bugs EXCLUDE_FROM_ALL)
add_subdirectory("${checkout}/src/runner" runner)
add_subdirectory("${checkout}/src/compiler" compiler EXCLUDE_FROM_ALL)  # for the crash guard
