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
  set(devices 2)
  set(runtime "")
  if(NOT "$ENV{CTS_RUNTIME}" STREQUAL "")
    set(runtime --runtime "$ENV{CTS_RUNTIME}")
  endif()
  if("$ENV{CTS_RUNTIME}" STREQUAL "rocm")
    set(devices 1)
  endif()
  if(NOT "$ENV{CTS_SIM_DEVICES}" STREQUAL "")
    set(devices "$ENV{CTS_SIM_DEVICES}")
  endif()
  list(APPEND cts_command
    "${cts_tree}/bin/hipsim" --arch "${architecture}" ${runtime} --devices "${devices}" --)
endif()
list(APPEND cts_command "${cts_tree}/bin/hip-atomics-cts")
include("${CMAKE_CURRENT_LIST_DIR}/gpus.cmake")

set(cts_shard 1)
set(cts_shards 1)
if("$ENV{CTS_SHARD}" MATCHES "^([1-9][0-9]*)/([1-9][0-9]*)$")
  set(cts_shard ${CMAKE_MATCH_1})
  set(cts_shards ${CMAKE_MATCH_2})
endif()

function(cts_add_test name filter labels shard_key)
  math(EXPR shard "${shard_key} % ${cts_shards} + 1")
  if(NOT shard EQUAL cts_shard)
    return()
  endif()
  add_test("${name}" ${cts_command} "${filter}")
  set_tests_properties("${name}" PROPERTIES
    LABELS "${labels}"
    ENVIRONMENT "CTS_RECORD_DIR=${cts_results}/records"
    SKIP_RETURN_CODE 4
    SKIP_REGULAR_EXPRESSION "(^|\n)gate: green, with known issues[^\n]*\n$")
  cts_request_gpus("${name}" "${labels}")
endfunction()

include("${cts_entries}" OPTIONAL)
