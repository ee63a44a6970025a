cts_add_self_test(catalog-tests "The catalog's support table, targets and releases"
  SOURCES test_installation.cpp test_support.cpp test_value_kernels.cpp LIBRARIES serial_machine)

if(NOT CTS_DEVICE_LANGUAGE)
  return()
endif()

add_executable(cts-list-functions list_functions.cpp)
target_link_libraries(cts-list-functions PRIVATE cts_catalog cts_warnings)
if(CTS_DEVICE_LANGUAGE STREQUAL "HIP")
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  set(hip_command "'${CMAKE_HIP_COMPILER}' ${CMAKE_HIP_FLAGS} --offload-arch=${architecture}")
endif()
cts_add_python_test("The catalog matches the headers, and every test describes itself"
  test_coverage.py "HIP_COMMAND=${hip_command}" "SUITE=$<TARGET_FILE:hip-atomics-cts>"
  "LIST_FUNCTIONS=$<TARGET_FILE:cts-list-functions>")
