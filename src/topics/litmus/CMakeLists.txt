add_library(cts_litmus_model STATIC
  cases.cpp
  host_thread.cpp
  lisa/histogram.cpp
  plan.cpp
  promises.cpp
  tally.cpp
  verdicts.cpp)
target_link_libraries(cts_litmus_model PUBLIC cts_topic_headers PRIVATE cts_warnings)

add_library(cts_lisa STATIC
  lisa/draft.cpp lisa/families.cpp lisa/herd.cpp lisa/instructions.cpp lisa/judge.cpp
  lisa/parser.cpp lisa/program.cpp lisa/source.cpp lisa/tokens.cpp)
target_link_libraries(cts_lisa PUBLIC cts_litmus_model PRIVATE cts_warnings)
# The time goes into the compiler under test.
target_compile_options(cts_lisa PRIVATE -Og)

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_litmus STATIC
    arena.cpp reproducer.cpp run.cpp lisa/batch.cpp lisa/reproducer.cpp lisa/run_lisa.cpp)
  target_link_libraries(cts_litmus
    PUBLIC cts_lisa PRIVATE cts_reproducer cts_compiler cts_gpu cts_runner cts_warnings)
  target_compile_options(cts_litmus PRIVATE -Og)
endif()
