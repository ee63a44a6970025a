add_library(cts_negative_model STATIC
  apis.cpp
  diagnostics.cpp
  program.cpp
  program_text.cpp
  reproducer.cpp
  source.cpp)
target_link_libraries(cts_negative_model
  PUBLIC cts_topic_headers PRIVATE cts_reproducer cts_runner cts_warnings)
# The time of these cases is hipRTC's, so optimizing further would only slow the build.
target_compile_options(cts_negative_model PRIVATE -Og)
# These need the runner, which a self-test cannot link without a toolchain.
set_source_files_properties(program.cpp reproducer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rtc_negative/*.hip")
cts_embed(cts_negative_model negative_sources ${sources})

if(CTS_DEVICE_LANGUAGE)
  add_library(cts_negative STATIC clang.cpp run_negative.cpp)
  target_link_libraries(cts_negative
    PUBLIC cts_negative_model PRIVATE cts_compiler cts_runner cts_warnings)
  target_compile_options(cts_negative PRIVATE -Og)
  if(TARGET cts_hiprtc)
    target_sources(cts_negative PRIVATE hiprtc.cpp)
    target_link_libraries(cts_negative PRIVATE cts_hiprtc)
  else()
    target_sources(cts_negative PRIVATE no_hiprtc.cpp)
  endif()
endif()
