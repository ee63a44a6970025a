include("${PROJECT_SOURCE_DIR}/src/run/Embed.cmake")

add_executable(lowering-tests test_ir.cpp test_listings.cpp test_samples.cpp)
file(GLOB samples CONFIGURE_DEPENDS samples/*.txt)
cts_embed(lowering-tests sample_listings ${samples})
add_test(NAME "Lowering: the rules on sample IR and listings" COMMAND lowering-tests)

add_executable(own-kernel-tests test_own_kernels.cpp)
target_link_libraries(own-kernel-tests PRIVATE cts_unit cts_run)
target_compile_definitions(own-kernel-tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
add_test(NAME "Lowering: the suite's kernels have the scope and order in their names"
  COMMAND own-kernel-tests "[own-kernels]")

foreach(target lowering-tests own-kernel-tests)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src/lowering")
  target_link_libraries(${target} PRIVATE cts_lowering Catch2::Catch2WithMain cts_warnings)
  # Catch2's macros are slow to optimize, and nothing here needs it.
  target_compile_options(${target} PRIVATE -O0)
endforeach()

if(NOT CTS_DEVICE STREQUAL "nvidia")
  add_executable(lowering-suite other_build.cpp "${PROJECT_SOURCE_DIR}/unit/lowering.cpp")
  target_link_libraries(lowering-suite PRIVATE cts_main cts_lowering cts_warnings)
  target_compile_options(lowering-suite PRIVATE -O0)
  add_test(NAME "Lowering: compilers that are absent, crash or miscompile"
    COMMAND "${CMAKE_COMMAND}" -E env "FAKE_SUITE=$<TARGET_FILE:lowering-suite>"
            "REAL_COMPILER=${CMAKE_HIP_COMPILER}" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/run"
            "${Python3_EXECUTABLE}" -B -m unittest test_compilers
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} PROPERTY LABELS selftest)
