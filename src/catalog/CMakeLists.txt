add_library(cts_catalog STATIC
  axes.cpp installation.cpp numbers.cpp operations.cpp reasons.cpp releases.cpp spelling.cpp
  support.cpp targets.cpp trend.cpp)
target_link_libraries(cts_catalog PUBLIC cts_headers PRIVATE cts_utilities cts_warnings)
