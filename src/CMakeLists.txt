add_library(cts_headers INTERFACE)
target_include_directories(cts_headers INTERFACE "${PROJECT_SOURCE_DIR}/include")

# For the topics and their users, which include "topics/NAME/header.hpp".
add_library(cts_topic_headers INTERFACE)
target_include_directories(cts_topic_headers INTERFACE .)
target_link_libraries(cts_topic_headers INTERFACE cts_catalog cts_parameters)

add_subdirectory(catalog)
add_subdirectory(runner)
if(CTS_DEVICE_LANGUAGE)
  add_subdirectory(gpu)
endif()

# Each topic has a cts_NAME_model of plans and judges, with no HIP in it, and a cts_NAME that runs.
foreach(topic values litmus lowering negative collective benchmark)
  add_subdirectory(topics/${topic})
endforeach()
