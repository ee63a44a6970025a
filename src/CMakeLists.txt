add_library(cts_headers INTERFACE)
target_include_directories(cts_headers INTERFACE "${PROJECT_SOURCE_DIR}/include")

# For the topics and their users, which include "topics/NAME/header.hpp".
add_library(cts_topic_headers INTERFACE)
target_include_directories(cts_topic_headers INTERFACE .)
target_link_libraries(cts_topic_headers INTERFACE cts_catalog cts_parameters cts_utilities)

add_subdirectory(utilities)
add_subdirectory(catalog)
add_subdirectory(runner)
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
