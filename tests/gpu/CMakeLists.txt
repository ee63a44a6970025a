cts_add_self_test(sharing-tests "Cases that run at once share the GPU"
  SOURCES test_sharing.cpp LIBRARIES cts_gpu cts_runner cts_topic_headers
  LAUNCHER hipsim --arch ${architecture} --)
