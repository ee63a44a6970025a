include(options/Toolchain.cmake)
include(verdicts/Witnesses.cmake)
find_package(Threads REQUIRED)

# On its own, so that what lists cases need not link Catch2.
add_library(cts_parameters STATIC tests/parameters.cpp)
target_link_libraries(cts_parameters PUBLIC cts_headers PRIVATE cts_warnings)

# Links no device, so that the self-tests can bring their own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/parameters.cpp$")
add_library(cts_runner STATIC ${sources})
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH source_root)
cmake_path(GET source_root PARENT_PATH checkout)
target_include_directories(cts_runner PRIVATE "${source_root}")
target_compile_definitions(cts_runner PRIVATE CTS_VERSION="${PROJECT_VERSION}")
target_link_libraries(cts_runner
  PUBLIC cts_catalog cts_known_bugs cts_parameters cts_utilities Catch2::Catch2
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads ${CMAKE_DL_LIBS}
          cts_warnings)
if(CTS_DEVICE_LANGUAGE)
  cts_describe_toolchain(cts_runner)
endif()
cts_add_witnesses(cts_runner)
cts_embed(cts_runner project_known_issues "${PROJECT_SOURCE_DIR}/known-issues.toml")
cts_embed(cts_runner table_files
  "${checkout}/scripts/lib/tables/gate.json" "${checkout}/scripts/lib/tables/options.json")

# Optimizing further doubles the time to compile, which is more than it saves in a run, but for
# the file that writes every case.
target_compile_options(cts_runner PRIVATE -Og)
if(NOT CTS_SANITIZERS)
  set_source_files_properties(records/lines.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
