add_library(cts_collective_model STATIC cases.cpp judge.cpp plan.cpp reference.cpp)
target_link_libraries(cts_collective_model PUBLIC cts_topic_headers PRIVATE cts_warnings)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_collective STATIC launch.cpp run_cases.cpp)
  target_link_libraries(cts_collective
    PUBLIC cts_collective_model PRIVATE cts_gpu cts_runner cts_warnings)
endif()
