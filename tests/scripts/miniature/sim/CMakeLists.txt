add_executable(hipsim hipsim.cpp)
install(TARGETS hipsim RUNTIME DESTINATION bin)
