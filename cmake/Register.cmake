# Registers the suite with ctest. The build tree gets the layout of an installed one, so that the
# same files serve both. Defines the target cts-suite: all that is run or installed.

set(CTS_LAUNCHER "" CACHE STRING "A command to run each test under, with its arguments")
set(CTS_DATA_DIR share/hip-atomics-cts)
set(cts_data "${PROJECT_BINARY_DIR}/${CTS_DATA_DIR}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/ctest/settings.cmake.in"
  "${cts_data}/ctest/settings.cmake" @ONLY)
foreach(name begin gpus register)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/ctest/${name}.cmake" "${cts_data}/ctest/" COPYONLY)
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/ctest/CTestCustom.cmake"
  "${PROJECT_BINARY_DIR}/" COPYONLY)
file(CREATE_LINK "${CTS_SCRIPTS_DIR}" "${cts_data}/scripts" SYMBOLIC)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${cts_data}/ctest/register.cmake")

add_custom_command(OUTPUT "${cts_data}/ctest/entries.cmake"
  COMMAND ${CTS_RUN_SCRIPT} run.listing
          "$<TARGET_FILE:hip-atomics-cts>" "${cts_data}/ctest/entries.cmake"
  DEPENDS hip-atomics-cts "${CTS_SCRIPTS_DIR}/lib/cts/run/listing.py"
  COMMENT "Listing the tests"
  VERBATIM)
# A run reads and compiles these. They are copies, so that they stay those of the executable.
file(GLOB_RECURSE cts_kernel_sources CONFIGURE_DEPENDS include/* kernels/*.hpp memory_model/*)
set(cts_copy_commands "")
foreach(folder include kernels memory_model)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}")
    list(APPEND cts_copy_commands
      COMMAND "${CMAKE_COMMAND}" -E rm -rf "${cts_data}/${folder}"
      COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/${folder}"
              "${cts_data}/${folder}")
    install(DIRECTORY "${cts_data}/${folder}" DESTINATION ${CTS_DATA_DIR})
  endif()
endforeach()
add_custom_command(OUTPUT "${cts_data}/kernels.stamp"
  ${cts_copy_commands}
  COMMAND "${CMAKE_COMMAND}" -E touch "${cts_data}/kernels.stamp"
  DEPENDS ${cts_kernel_sources}
  COMMENT "Copying the kernels' sources and the memory model"
  VERBATIM)
add_custom_target(cts-kernel-sources DEPENDS "${cts_data}/kernels.stamp")
add_dependencies(hip-atomics-cts cts-kernel-sources)

add_custom_target(cts-suite ALL DEPENDS "${cts_data}/ctest/entries.cmake")
if(CTS_DEVICE STREQUAL "sim")
  add_dependencies(cts-suite hipsim)
endif()
