find_package(Threads REQUIRED)

# Each library of kernels sets its own optimization, whatever the suite's variant is.
function(hipsim_add_test_kernels name source)
  add_library(${name} OBJECT ${source})
  set_source_files_properties(${source} PROPERTIES LANGUAGE HIP)
  target_link_libraries(${name} PRIVATE cts_hip_headers cts_warnings)
  target_compile_options(${name} PRIVATE -ffp-contract=off ${ARGN} "SHELL:-Xarch_host -O0")
endfunction()

cts_check_hip_flag(--offload-compress HIPSIM_CAN_COMPRESS)
hipsim_add_test_kernels(hipsim_test_kernels kernels.hip -O2)
if(CMAKE_HIP_COMPILER_VERSION VERSION_LESS 17)
  set(dpp_scan -amdgpu-atomic-optimizations=true)
else()
  set(dpp_scan -amdgpu-atomic-optimizer-strategy=DPP)
endif()
hipsim_add_test_kernels(hipsim_scans scans.hip -O2 -munsafe-fp-atomics "SHELL:-mllvm ${dpp_scan}")
hipsim_add_test_kernels(hipsim_optimized_samples samples.hip
  -O2 -DSAMPLES=optimized_samples)
hipsim_add_test_kernels(hipsim_unoptimized_samples samples.hip
  -O0 -DSAMPLES=unoptimized_samples $<$<BOOL:${HIPSIM_CAN_COMPRESS}>:--offload-compress>)
hipsim_add_test_kernels(hipsim_locks locks.hip -O2 -gline-tables-only)
hipsim_add_test_kernels(hipsim_races races.hip -O2 -gline-tables-only)
hipsim_add_test_kernels(hipsim_hand_offs hand_offs.hip
  -O2 -DHAND_OFFS=hand_offs -DIN_OTHER_MODE=false)
hipsim_add_test_kernels(hipsim_hand_offs_in_other_mode hand_offs.hip
  -O2 -DHAND_OFFS=hand_offs_in_other_mode -DIN_OTHER_MODE=true -mcumode -mtgsplit)

add_executable(hipsim-tests
  atomic_test.cpp
  event_test.cpp
  explain_test.cpp
  hiprtc_test.cpp
  instruction_test.cpp
  lane_test.cpp
  launcher_test.cpp
  module_test.cpp
  order_test.cpp
  refusal_test.cpp
  runtime_test.cpp
  support.cpp)
target_link_libraries(hipsim-tests PRIVATE
  hipsim_test_kernels hipsim_scans hipsim_optimized_samples hipsim_unoptimized_samples
  hipsim_locks hipsim_races hipsim_hand_offs hipsim_hand_offs_in_other_mode
  Catch2::Catch2WithMain cts_hiprtc cts_warnings Threads::Threads)
target_compile_definitions(hipsim-tests PRIVATE HIPSIM="$<TARGET_FILE:hipsim>"
  HIP_COMPILER="${CMAKE_HIP_COMPILER}" SOURCE_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
# Catch2's macros are slow to optimize.
target_compile_options(hipsim-tests PRIVATE -O0 -ffp-contract=off)
# The sanitizers' libraries have to be those of the compiler that built hipsim.
set_target_properties(hipsim-tests PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(hipsim-tests hipsim)

add_executable(hipsim-fault-tests fault_test.cpp rig.cpp value_trials.cpp wave_trials.cpp)
target_link_libraries(hipsim-fault-tests PRIVATE hipsim_isa Catch2::Catch2WithMain Threads::Threads)
set_source_files_properties(fault_test.cpp value_trials.cpp wave_trials.cpp PROPERTIES
  COMPILE_OPTIONS -O0)
cts_use_precompiled_headers(cts_precompiled_catch2 hipsim-tests)
if(NOT CTS_SANITIZERS STREQUAL "thread")  # they start no thread
  add_test(NAME "hipsim: faults" COMMAND hipsim-fault-tests)
  set_tests_properties("hipsim: faults" PROPERTIES LABELS selftest TIMEOUT 300)
endif()

foreach(target IN LISTS CMAKE_HIP_ARCHITECTURES)
  if(target MATCHES "^gfx(90a|942|950|103[0-6]|11[05][0-3]|120[01]|(9-4|10-3|11|12)-generic)$")
    add_test(NAME "hipsim: ${target}"
      COMMAND hipsim --arch ${target} --devices 2 -- $<TARGET_FILE:hipsim-tests>)
    set_tests_properties("hipsim: ${target}" PROPERTIES LABELS selftest TIMEOUT 300)
  endif()
endforeach()

# hipsim is preloaded ahead of ASan's library, and one test has to die of SIGSEGV.
get_directory_property(hipsim_tests TESTS)
set_tests_properties(${hipsim_tests} PROPERTIES ENVIRONMENT_MODIFICATION
  "ASAN_OPTIONS=path_list_append:verify_asan_link_order=0:handle_segv=0;TSAN_OPTIONS=path_list_append:handle_segv=0")
