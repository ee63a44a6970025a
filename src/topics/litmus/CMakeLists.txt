add_library(cts_litmus_model STATIC
  cases.cpp
  host_thread.cpp
  plan.cpp
  promises.cpp
  tally.cpp)
target_link_libraries(cts_litmus_model PUBLIC cts_topic_headers PRIVATE cts_warnings)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_litmus STATIC arena.cpp reproducer.cpp run.cpp)
  target_link_libraries(cts_litmus
    PUBLIC cts_litmus_model PRIVATE cts_reproducer cts_gpu cts_runner cts_warnings)
  set_source_files_properties(reproducer.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()
