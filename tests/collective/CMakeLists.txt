cts_add_self_test(collective-tests "The collectives' plans and judge"
  SOURCES test_judge.cpp LIBRARIES cts_collective_model)

if(CTS_DEVICE STREQUAL "sim")
  cts_add_kernels(collective_mutants mutants.hip)
  cts_add_self_test(collective-mutant-tests "Wrong collectives are caught"
    SOURCES test_mutants.cpp LIBRARIES collective_mutants cts_collective cts_gpu
    LAUNCHER hipsim --arch ${architecture} --)
  target_compile_definitions(collective-mutant-tests PRIVATE
    WORKLOADS_SOURCE="${PROJECT_SOURCE_DIR}/kernels/collective/workloads.hpp")
endif()
