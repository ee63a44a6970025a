include(../run/Embed.cmake)

add_library(cts_negative STATIC
  apis.cpp diagnostics.cpp program.cpp program_text.cpp run_negative.cpp source.cpp)
target_link_libraries(cts_negative PUBLIC cts_headers PRIVATE cts_run cts_device cts_warnings)
# The time of these cases is hipRTC's, so optimizing further would only slow the build.
target_compile_options(cts_negative PRIVATE -Og)

if(TARGET cts_hiprtc)
  target_sources(cts_negative PRIVATE hiprtc.cpp)
  target_link_libraries(cts_negative PRIVATE cts_hiprtc)
else()
  target_sources(cts_negative PRIVATE no_hiprtc.cpp)
endif()

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rtc_negative/*.hip")
cts_embed(cts_negative negative_sources ${sources})
