# Provides Catch2, toml++ and nlohmann/json. An archive from scripts/bundle uses its own copies.
# A checkout uses the system's, and fetches whichever is missing.
include(FetchContent)

set(cts_bundled "${PROJECT_SOURCE_DIR}/dependencies")
file(READ "${CMAKE_CURRENT_LIST_DIR}/dependencies.json" cts_dependencies)

function(cts_fetch name)
  string(JSON repository GET "${cts_dependencies}" ${name} repository)
  string(JSON tag GET "${cts_dependencies}" ${name} tag)
  string(TOUPPER "FETCHCONTENT_SOURCE_DIR_${name}" local_copy)
  string(TOLOWER "${name}-src" checkout)
  if(NOT ${local_copy} AND NOT EXISTS "${FETCHCONTENT_BASE_DIR}/${checkout}/CMakeLists.txt")
    message(STATUS "${name} is not installed; fetching ${tag}")
    # FetchContent would retry for minutes, and then name neither the cause nor the way out.
    execute_process(COMMAND git ls-remote --exit-code "${repository}" "${tag}"
      RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET TIMEOUT 10)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "${name} is not installed, and git cannot fetch ${repository}. "
        "To build without a network, run this on a machine that has one, and build from the "
        "archive that it makes:\n  scripts/bundle -o hip-atomics-cts.tar.gz\n"
        "You can also put ${name} ${tag} in CMAKE_PREFIX_PATH, or name a copy of its sources "
        "with -D${local_copy}=DIR.")
    endif()
  endif()
  FetchContent_Declare(${name}
    GIT_REPOSITORY "${repository}" GIT_TAG "${tag}" GIT_SHALLOW ON UPDATE_DISCONNECTED ON)
  FetchContent_MakeAvailable(${name})
endfunction()

function(cts_add_header_library name include_dir)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_include_directories(${name}::${name} INTERFACE "${include_dir}")
endfunction()

function(cts_require_bundled)
  foreach(file IN LISTS ARGN)
    if(NOT EXISTS "${cts_bundled}/${file}")
      message(FATAL_ERROR "${cts_bundled}/${file} is missing. Unpack the archive again, or make "
        "a new one with scripts/bundle.")
    endif()
  endforeach()
endfunction()

if(IS_DIRECTORY "${cts_bundled}")
  cts_require_bundled(Catch2/CMakeLists.txt tomlplusplus/include/toml++/toml.h
    nlohmann_json/include/nlohmann/json.hpp)
  add_subdirectory("${cts_bundled}/Catch2" EXCLUDE_FROM_ALL)
  cts_add_header_library(tomlplusplus "${cts_bundled}/tomlplusplus/include")
  cts_add_header_library(nlohmann_json "${cts_bundled}/nlohmann_json/include")
else()
  string(JSON cts_oldest GET "${cts_dependencies}" Catch2 oldest)
  find_package(Catch2 ${cts_oldest} QUIET)
  if(NOT Catch2_FOUND)
    cts_fetch(Catch2)
  endif()

  # As headers only, so that an installed tree needs no toml++ on the machine that runs it.
  find_path(CTS_TOML_INCLUDE_DIR toml++/toml.h)
  if(CTS_TOML_INCLUDE_DIR)
    cts_add_header_library(tomlplusplus "${CTS_TOML_INCLUDE_DIR}")
  else()
    cts_fetch(tomlplusplus)
  endif()

  string(JSON cts_oldest GET "${cts_dependencies}" nlohmann_json oldest)
  find_package(nlohmann_json ${cts_oldest} QUIET)
  if(NOT nlohmann_json_FOUND)
    set(JSON_SystemInclude ON)
    cts_fetch(nlohmann_json)
  endif()
endif()

# This target exists when Catch2 is built from its sources. Its hundred files compile much faster
# as one, and warnings about its headers are not the project's.
if(TARGET Catch2)
  set_target_properties(Catch2 PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:Catch2,INTERFACE_INCLUDE_DIRECTORIES>")
endif()
