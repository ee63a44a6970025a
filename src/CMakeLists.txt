add_library(cts_headers INTERFACE)
target_include_directories(cts_headers INTERFACE "${PROJECT_SOURCE_DIR}/include")

# For the topics and their users, which include "topics/NAME/header.hpp".
add_library(cts_topic_headers INTERFACE)
target_include_directories(cts_topic_headers INTERFACE .)
target_link_libraries(cts_topic_headers INTERFACE cts_catalog cts_parameters cts_utilities)

add_subdirectory(utilities)
add_subdirectory(catalog)
add_subdirectory(audit)
add_subdirectory(known_bugs)
add_subdirectory(runner)
add_subdirectory(reproducer)
add_subdirectory(compiler)
if(CTS_DEVICE_LANGUAGE)
  add_subdirectory(gpu)
endif()

# Each topic has a cts_NAME_model of plans and judges, with no HIP in it, and a cts_NAME that runs.
file(GLOB topics CONFIGURE_DEPENDS topics/*/CMakeLists.txt)
foreach(topic IN LISTS topics)
  cmake_path(GET topic PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

cts_add_precompiled_headers(cts_precompiled)
cts_add_precompiled_headers(cts_precompiled_Og)
target_compile_options(cts_precompiled_Og PRIVATE -Og)
get_directory_property(folders SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    # Most of a small file's time goes into the templates that its neighbours instantiate too.
    # So a library's files are compiled as one, and must not define the same private name twice.
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ${CTS_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    if("-Og" IN_LIST options)
      cts_use_precompiled_headers(cts_precompiled_Og ${target})
    else()
      cts_use_precompiled_headers(cts_precompiled ${target})
    endif()
  endforeach()
endforeach()
