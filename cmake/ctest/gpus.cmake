# Read by ctest: asks the executable for this machine's GPUs, and has CTest's resource allocation
# give each test its own. Tests that shared one would disturb each other's contention and deadlines.

set(cts_gpus "")
# Only a run has the marker, and listing needs no device. Each process under hipsim has devices of
# its own, which are shared out only on request.
if(EXISTS "${cts_results}/running" AND
   (NOT cts_device STREQUAL "sim" OR NOT "$ENV{CTS_SIM_DEVICES}" STREQUAL ""))
  # If this fails, so will the tests, and they say why.
  execute_process(COMMAND ${cts_command} --list-gpus OUTPUT_VARIABLE pool ERROR_QUIET TIMEOUT 120)
  string(REGEX MATCHALL "gpu [0-9]+" cts_gpus "${pool}")
  if(NOT "$ENV{CTS_DEVICE_INDEX}" STREQUAL "")
    set(cts_gpus "gpu $ENV{CTS_DEVICE_INDEX}")
  endif()
endif()

# Where not any two GPUs are peers, a multi-GPU test takes them all and finds its own pair.
list(LENGTH cts_gpus cts_gpus_for_peers)
if(cts_gpus_for_peers GREATER 2 AND pool MATCHES "all are peers")
  set(cts_gpus_for_peers 2)
endif()

if(cts_gpus)
  list(TRANSFORM cts_gpus REPLACE "gpu ([0-9]+)" [[{"id": "\1"}]] OUTPUT_VARIABLE resources)
  list(JOIN resources ", " resources)
  set(CTEST_RESOURCE_SPEC_FILE "${cts_results}/gpus.json")
  file(WRITE "${CTEST_RESOURCE_SPEC_FILE}"
    "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [${resources}]}]}\n")
endif()

function(cts_request_gpus name labels)
  if(NOT cts_gpus OR ";${labels};" MATCHES ";(negative|lowering);")
    return()
  endif()
  set(count 1)
  if(";${labels};" MATCHES ";multigpu;")
    set(count ${cts_gpus_for_peers})
  endif()
  set_tests_properties("${name}" PROPERTIES RESOURCE_GROUPS "${count},gpus:1")
endfunction()
