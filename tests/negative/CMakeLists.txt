include_directories("${PROJECT_SOURCE_DIR}/src/topics/negative")

cts_add_self_test(negative-tests "Negative cases: formats and coverage"
  SOURCES test_formats.cpp LIBRARIES cts_negative_model)
if(TARGET cts_hiprtc)
  cts_add_self_test(negative-checker-tests "Negative cases: the checker on hipRTC"
    SOURCES test_checker.cpp LIBRARIES cts_negative)
endif()
