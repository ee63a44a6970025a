# Read by ctest, in a build tree or an installed one: adds an entry for each test name.
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")

separate_arguments(cts_command UNIX_COMMAND "${cts_launcher}")
if(cts_device STREQUAL "sim")
  list(GET cts_architectures 0 architecture)
  if(NOT "$ENV{CTS_ARCH}" STREQUAL "")
    set(architecture "$ENV{CTS_ARCH}")
  endif()
  string(REGEX REPLACE ":[^;]*" "" processors "${cts_architectures}")
  string(REGEX REPLACE ":.*" "" processor "${architecture}")
  list(FIND processors "${processor}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "CTS_ARCH is '${architecture}', but this build is for ${cts_architectures}")
  endif()
  list(APPEND cts_command "${cts_tree}/bin/hipsim" --arch "${architecture}" --devices 2 --)
endif()

function(cts_add_test name filter labels)
  add_test("${name}" ${cts_command} "${cts_tree}/bin/hip-atomics-cts" "${filter}")
  set_tests_properties("${name}" PROPERTIES
    LABELS "${labels}"
    ENVIRONMENT "CTS_RECORD_DIR=${cts_results}/records"
    SKIP_RETURN_CODE 4
    SKIP_REGULAR_EXPRESSION "(^|\n)gate: green, with known issues[^\n]*\n$")
endfunction()

include("${cts_entries}" OPTIONAL)
