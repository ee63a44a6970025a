# Uses the system's Catch2 and toml++, and fetches whichever is missing.
include(FetchContent)

find_package(Catch2 3.3 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 3 is not installed; fetching it")
  FetchContent_Declare(Catch2
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.7.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
endif()

find_package(tomlplusplus 3 QUIET)
if(NOT tomlplusplus_FOUND)
  message(STATUS "toml++ is not installed; fetching it")
  FetchContent_Declare(tomlplusplus
    GIT_REPOSITORY https://github.com/marzer/tomlplusplus.git GIT_TAG v3.4.0 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(tomlplusplus)
endif()
