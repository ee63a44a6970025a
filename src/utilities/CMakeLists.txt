find_package(Threads REQUIRED)

add_library(cts_utilities STATIC finished.cpp parallel.cpp process.cpp quoting.cpp words.cpp)
target_link_libraries(cts_utilities PUBLIC cts_headers Threads::Threads PRIVATE cts_warnings)
