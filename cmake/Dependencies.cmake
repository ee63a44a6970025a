# Uses the system's Catch2, toml++ and nlohmann/json, and fetches whichever is missing.
include(FetchContent)

function(cts_fetch name repository tag)
  string(TOUPPER "FETCHCONTENT_SOURCE_DIR_${name}" local_copy)
  string(TOLOWER "${name}-src" checkout)
  if(NOT ${local_copy} AND NOT EXISTS "${FETCHCONTENT_BASE_DIR}/${checkout}/CMakeLists.txt")
    message(STATUS "${name} is not installed; fetching ${tag}")
    # FetchContent would retry for minutes, and then name neither the cause nor the way out.
    execute_process(COMMAND git ls-remote --exit-code "${repository}" "${tag}"
      RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET TIMEOUT 30)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "${name} is not installed, and git cannot fetch ${repository}. Put ${tag} "
        "in CMAKE_PREFIX_PATH, or name a copy of its sources with -D${local_copy}=DIR.")
    endif()
  endif()
  FetchContent_Declare(${name}
    GIT_REPOSITORY "${repository}" GIT_TAG "${tag}" GIT_SHALLOW ON UPDATE_DISCONNECTED ON)
  FetchContent_MakeAvailable(${name})
endfunction()

find_package(Catch2 3.3 QUIET)
if(NOT Catch2_FOUND)
  cts_fetch(Catch2 https://github.com/catchorg/Catch2.git v3.7.1)
endif()

# As headers only, so that an installed tree needs no toml++ on the machine that runs it.
find_path(CTS_TOML_INCLUDE_DIR toml++/toml.h)
if(CTS_TOML_INCLUDE_DIR)
  add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
  target_include_directories(tomlplusplus::tomlplusplus INTERFACE "${CTS_TOML_INCLUDE_DIR}")
else()
  cts_fetch(tomlplusplus https://github.com/marzer/tomlplusplus.git v3.4.0)
endif()

find_package(nlohmann_json 3.11 QUIET)
if(NOT nlohmann_json_FOUND)
  set(JSON_SystemInclude ON)
  cts_fetch(nlohmann_json https://github.com/nlohmann/json.git v3.11.3)
endif()
