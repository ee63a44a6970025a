cts_add_self_test(compiler-tests "Compiler: deadlines, machine trouble, the cache and narrowing"
  SOURCES test_cache.cpp test_cores.cpp test_invoker.cpp test_narrow.cpp LIBRARIES cts_compiling)
target_include_directories(compiler-tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
if(CTS_DEVICE_LANGUAGE STREQUAL "HIP")
  target_sources(compiler-tests PRIVATE test_kernel_modules.cpp)
  target_link_libraries(compiler-tests PRIVATE cts_compiler cts_runner)
  target_compile_definitions(compiler-tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
endif()

cts_add_python_test("The build leaves out the kernels that crash the compiler" test_crash_guard.py
  "CRASH_GUARD=$<TARGET_FILE:cts-crash-guard>")
