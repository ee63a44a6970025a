# Read by ctest: has CTest's resource allocation give each test its own of the GPUs that begin.cmake
# found. Tests that shared one would disturb each other's contention and deadlines.

# Each process under hipsim has devices of its own, which are shared out only on request.
set(cts_shares_gpus ON)
if(cts_device STREQUAL "sim" AND "$ENV{CTS_SIM_DEVICES}" STREQUAL "")
  set(cts_shares_gpus OFF)
  set(cts_gpus "")
elseif(NOT "${cts_gpus}" STREQUAL "" AND NOT "$ENV{CTS_DEVICE_INDEX}" STREQUAL "")
  set(cts_gpus "$ENV{CTS_DEVICE_INDEX}")
endif()

# Where not any two GPUs are peers, a multi-GPU test takes them all and finds its own pair.
list(LENGTH cts_gpus cts_gpus_for_peers)
if(cts_gpus_for_peers GREATER 2 AND cts_all_peers)
  set(cts_gpus_for_peers 2)
endif()

if(cts_gpus_for_peers)
  list(TRANSFORM cts_gpus REPLACE "([0-9]+)" [[{"id": "\1"}]] OUTPUT_VARIABLE resources)
  list(JOIN resources ", " resources)
  set(CTEST_RESOURCE_SPEC_FILE "${cts_results}/gpus.json")
  file(WRITE "${CTEST_RESOURCE_SPEC_FILE}"
    "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [${resources}]}]}\n")
endif()

function(cts_request_gpus name labels)
  if(NOT cts_gpus_for_peers)
    return()
  endif()
  set(count 1)
  if(";${labels};" MATCHES ";multigpu;")
    set(count ${cts_gpus_for_peers})
  endif()
  set_tests_properties("${name}" PROPERTIES RESOURCE_GROUPS "${count},gpus:1")
endfunction()
