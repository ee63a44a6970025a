cts_add_self_test(lowering-tests "Lowering: the rules on sample IR and listings"
  SOURCES test_ir.cpp test_listings.cpp test_samples.cpp
  LIBRARIES cts_lowering_model)
file(GLOB samples CONFIGURE_DEPENDS samples/*.txt)
cts_embed(lowering-tests sample_listings ${samples})

if(CTS_DEVICE_LANGUAGE)
  cts_add_self_test(own-kernel-tests
    "Lowering: the suite's kernels have the scope and order in their names" FILTER "[own-kernels]"
    SOURCES test_own_kernels.cpp LIBRARIES unit_tests cts_lowering cts_runner)
  target_compile_definitions(own-kernel-tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
endif()

if(CTS_DEVICE_LANGUAGE STREQUAL "HIP")
  add_executable(lowering-suite
    other_build.cpp "${PROJECT_SOURCE_DIR}/unit/lowering/generated_code.cpp"
    "${PROJECT_SOURCE_DIR}/unit/lowering/compiles_to.cpp")
  target_link_libraries(lowering-suite PRIVATE cts_main cts_lowering cts_hip_headers cts_unit_options)
  cts_add_python_test("Lowering: compilers that are absent, crash or miscompile" test_compilers.py
    "FAKE_SUITE=$<TARGET_FILE:lowering-suite>" "REAL_COMPILER=${CMAKE_HIP_COMPILER}"
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/runner")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
