add_library(cts_utilities STATIC finished.cpp process.cpp quoting.cpp words.cpp)
target_link_libraries(cts_utilities PUBLIC cts_headers PRIVATE cts_warnings)
