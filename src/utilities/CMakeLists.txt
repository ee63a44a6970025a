find_package(Threads REQUIRED)

add_library(cts_utilities STATIC
  cache.cpp commands.cpp cores.cpp finished.cpp invoker.cpp parallel.cpp process.cpp
  quoting.cpp words.cpp)
target_link_libraries(cts_utilities PUBLIC cts_headers Threads::Threads PRIVATE cts_warnings)
# These run beside a compiler, and the kernels wait for them to be built.
set_source_files_properties(cache.cpp commands.cpp cores.cpp invoker.cpp PROPERTIES COMPILE_OPTIONS -Og)
