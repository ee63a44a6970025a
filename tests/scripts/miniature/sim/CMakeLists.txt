add_executable(hipsim hipsim.cpp)
