include(Toolchain.cmake)
find_package(Threads REQUIRED)

# On its own, so that what lists cases need not link Catch2.
add_library(cts_parameters STATIC parameters.cpp)
target_link_libraries(cts_parameters PUBLIC cts_headers PRIVATE cts_warnings)

# Links no device, so that the self-tests can bring their own.
add_library(cts_runner STATIC
  ahead.cpp
  bisect.cpp
  catch_bridge.cpp
  command_line.cpp
  console.cpp
  describe.cpp
  finding.cpp
  known_issues.cpp
  known_issues_file.cpp
  loaded_release.cpp
  main.cpp
  quoting.cpp
  record.cpp
  rejudge.cpp
  replay.cpp
  reproducer.cpp
  reproducer_script.cpp
  reproducer_source.cpp
  run.cpp
  selection.cpp
  serve.cpp
  tags.cpp
  tally.cpp
  test_run.cpp
  tested_toolchain.cpp
  verdict.cpp
  version.cpp
  watchdog.cpp)
target_compile_definitions(cts_runner PRIVATE CTS_VERSION="${PROJECT_VERSION}")
target_link_libraries(cts_runner
  PUBLIC cts_catalog cts_parameters cts_utilities Catch2::Catch2
  PRIVATE tomlplusplus::tomlplusplus Threads::Threads ${CMAKE_DL_LIBS} cts_warnings)
if(CTS_DEVICE_LANGUAGE)
  cts_describe_toolchain(cts_runner)
endif()
cts_embed(cts_runner project_known_issues "${PROJECT_SOURCE_DIR}/known-issues.toml")

# Optimizing further doubles the time to compile, which is more than it saves in a run, but for
# the few files that every case or test goes through.
target_compile_options(cts_runner PRIVATE -Og)
set_source_files_properties(quoting.cpp record.cpp tags.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_library(cts_main OBJECT ../main.cpp)
target_link_libraries(cts_main PUBLIC cts_runner PRIVATE cts_warnings)
