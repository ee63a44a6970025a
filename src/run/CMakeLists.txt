include(Embed.cmake)
include(Toolchain.cmake)
find_package(Threads REQUIRED)

# Links no device, so that the self-tests can bring their own.
add_library(cts_run STATIC
  catch_bridge.cpp
  command_line.cpp
  console.cpp
  known_issues.cpp
  known_issues_file.cpp
  quoting.cpp
  record.cpp
  replay.cpp
  run.cpp
  selection.cpp
  tags.cpp
  tally.cpp
  test_run.cpp
  verdict.cpp
  version.cpp
  watchdog.cpp)
target_compile_definitions(cts_run PRIVATE CTS_VERSION="${PROJECT_VERSION}")
target_link_libraries(cts_run
  PUBLIC cts_headers Catch2::Catch2
  PRIVATE tomlplusplus::tomlplusplus Threads::Threads cts_warnings)
cts_describe_toolchain(cts_run)
cts_embed(cts_run project_known_issues "${PROJECT_SOURCE_DIR}/known-issues.toml")

# Optimizing further doubles the time to compile, which is more than it saves in a run.
target_compile_options(cts_run PRIVATE -Og)
set_source_files_properties(tags.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_library(cts_main OBJECT main.cpp)
target_link_libraries(cts_main PUBLIC cts_run PRIVATE cts_warnings)
