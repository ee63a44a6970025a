# Uses the system's Catch2 and toml++, and fetches whichever is missing.
include(FetchContent)

find_package(Catch2 3.3 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 3 is not installed; fetching it")
  FetchContent_Declare(Catch2
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.7.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
endif()

# As headers only, so that an installed tree needs no toml++ on the machine that runs it.
find_path(CTS_TOML_INCLUDE_DIR toml++/toml.h)
if(CTS_TOML_INCLUDE_DIR)
  add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
  target_include_directories(tomlplusplus::tomlplusplus INTERFACE "${CTS_TOML_INCLUDE_DIR}")
else()
  message(STATUS "toml++ is not installed; fetching it")
  FetchContent_Declare(tomlplusplus
    GIT_REPOSITORY https://github.com/marzer/tomlplusplus.git GIT_TAG v3.4.0 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(tomlplusplus)
endif()
