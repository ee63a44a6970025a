find_package(Threads REQUIRED)
find_path(HIPSIM_COMGR_INCLUDE_DIR NAMES amd_comgr/amd_comgr.h amd_comgr.h
  HINTS "${CTS_ROCM_ROOT}/include" REQUIRED)
find_path(HIPSIM_HSA_INCLUDE_DIR hsa/hsa.h HINTS "${CTS_ROCM_ROOT}/include" REQUIRED)
find_library(HIPSIM_COMGR_LIBRARY amd_comgr HINTS "${CTS_ROCM_ROOT}/lib" REQUIRED)

# Lists the real runtime's calls, but for those that need no device: hipRTC and the errors' names.
function(hipsim_list_hip_calls output)
  execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${CTS_HIP_LIBRARY}"
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " T (hip[A-Z]|__hipRegister|_Z[0-9]+hip[A-Z])[A-Za-z0-9_]*" calls "${symbols}")
  list(FILTER calls EXCLUDE REGEX "hipGetError(Name|String)$")
  list(TRANSFORM calls REPLACE " T (.*)" "HIPSIM_CALL(\\1)")
  list(REMOVE_DUPLICATES calls)
  list(JOIN calls "\n" lines)
  file(CONFIGURE OUTPUT "${output}" CONTENT "${lines}\n")
endfunction()
hipsim_list_hip_calls("${CMAKE_CURRENT_BINARY_DIR}/hip_calls.inc")

# comgr is opened at the first launch, by the name that a link to it would record.
file(REAL_PATH "${HIPSIM_COMGR_LIBRARY}" comgr_file)
cmake_path(GET comgr_file PARENT_PATH comgr_directory)
string(REGEX MATCH "libamd_comgr[.]so([.][0-9]+)?" comgr_name "${comgr_file}")

add_library(hipsim_options INTERFACE)
target_include_directories(hipsim_options INTERFACE .)
target_link_libraries(hipsim_options INTERFACE cts_warnings)
# A fused or reordered operation on the host would change a simulated result.
target_compile_options(hipsim_options INTERFACE -ffp-contract=off -fno-math-errno)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_library(hipsim_settings STATIC
  basics.cpp
  faults/access_faults.cpp
  faults/catalogue.cpp
  faults/compare_faults.cpp
  faults/float_faults.cpp
  faults/history.cpp
  faults/integer_faults.cpp
  faults/lane_faults.cpp
  faults/late_stores.cpp
  faults/order_faults.cpp
  faults/race_faults.cpp
  faults/state.cpp
  faults/update_faults.cpp
  isa/syntax.cpp
  settings.cpp
  target.cpp)
target_link_libraries(hipsim_settings PUBLIC hipsim_options)

# Instructions and memory, which need neither HIP nor comgr.
add_library(hipsim_isa OBJECT
  isa/float_operations.cpp
  isa/integer_operations.cpp
  isa/math_operations.cpp
  isa/scalar_operations.cpp
  isa/address.cpp
  isa/atomic.cpp
  isa/atomic_operations.cpp
  isa/control.cpp
  isa/cross_lane.cpp
  isa/decode.cpp
  isa/memory_access.cpp
  isa/operand.cpp
  isa/operation.cpp
  isa/scalar.cpp
  isa/transfer.cpp
  isa/usage.cpp
  isa/vector.cpp
  isa/vector_step.cpp
  machine/memory.cpp)
target_link_libraries(hipsim_isa PUBLIC hipsim_settings)

# The one machine that both runtimes drive.
add_library(hipsim_machine OBJECT
  loader/bundle.cpp
  loader/code_object.cpp
  loader/disassembler.cpp
  loader/encodings.cpp
  loader/metadata.cpp
  loader/source_lines.cpp
  machine/launch.cpp
  machine/program.cpp
  machine/scheduler.cpp
  machine/site.cpp
  machine/stats.cpp
  machine/unsupported.cpp
  weak/block_order.cpp
  weak/cache.cpp
  weak/device_caches.cpp
  weak/explainer.cpp
  weak/generations.cpp
  weak/instructions.cpp
  weak/lds_races.cpp
  weak/reports.cpp
  weak/request.cpp
  weak/stale_loads.cpp
  weak/wave_queue.cpp
  weak/weak_memory.cpp)
target_include_directories(hipsim_machine SYSTEM PRIVATE "${HIPSIM_COMGR_INCLUDE_DIR}")
target_link_libraries(hipsim_machine PUBLIC hipsim_settings)
set_source_files_properties(loader/disassembler.cpp loader/source_lines.cpp PROPERTIES
  COMPILE_DEFINITIONS HIPSIM_COMGR_LIBRARY="${comgr_name}")

add_library(hipsim_runtime MODULE
  runtime/arguments.cpp
  runtime/copy_calls.cpp
  runtime/device_calls.cpp
  runtime/event_calls.cpp
  runtime/hiprtc_calls.cpp
  runtime/kernel_calls.cpp
  runtime/memory_calls.cpp
  runtime/module_calls.cpp
  runtime/queue.cpp
  runtime/registry.cpp
  runtime/runtime.cpp
  runtime/stream_calls.cpp
  runtime/unknown_calls.cpp)
target_include_directories(hipsim_runtime SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_library(hipsim_rocm MODULE
  rocm/executables.cpp
  rocm/gpu.cpp
  rocm/hsa_calls.cpp
  rocm/model_interface.cpp
  rocm/packet_queue.cpp
  rocm/topology.cpp)
target_include_directories(hipsim_rocm SYSTEM PRIVATE "${HIPSIM_HSA_INCLUDE_DIR}")

foreach(library hipsim_runtime hipsim_rocm)
  target_link_libraries(${library} PRIVATE
    hipsim_isa hipsim_machine cts_hip_headers Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${library} PRIVATE LINKER:--no-undefined)
  set_target_properties(${library} PROPERTIES
    BUILD_RPATH "${comgr_directory}" INSTALL_RPATH "${comgr_directory}")
endforeach()

add_executable(hipsim launcher.cpp)
target_link_libraries(hipsim PRIVATE hipsim_settings ${CMAKE_DL_LIBS})
target_compile_definitions(hipsim PRIVATE
  HIPSIM_LIBRARY_NAME="$<TARGET_FILE_NAME:hipsim_runtime>"
  HIPSIM_ROCM_NAME="$<TARGET_FILE_NAME:hipsim_rocm>")
add_dependencies(hipsim hipsim_runtime hipsim_rocm)

# Not hipsim_rocm, whose exports depend on which file includes HSA's headers first.
set_target_properties(hipsim_isa hipsim_machine hipsim_runtime PROPERTIES
  UNITY_BUILD ${CTS_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
# This file's stubs would clash with the real declarations of HIP's calls.
set_property(SOURCE runtime/unknown_calls.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

cts_add_precompiled_headers(hipsim_precompiled)
cts_add_precompiled_headers(hipsim_precompiled_wide)
target_link_libraries(hipsim_precompiled PRIVATE hipsim_options)
target_link_libraries(hipsim_precompiled_wide PRIVATE hipsim_options)
cts_use_precompiled_headers(hipsim_precompiled hipsim_settings hipsim_runtime hipsim_rocm)
cts_use_precompiled_headers(hipsim_precompiled_wide hipsim_isa hipsim_machine)

# Wider vectors make a wave's instruction markedly faster. The launcher checks for them again.
include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? 0 : 1;
}]] HIPSIM_USE_AVX2)
if(HIPSIM_USE_AVX2)
  set_property(TARGET hipsim_isa hipsim_machine hipsim_precompiled_wide
    APPEND PROPERTY COMPILE_OPTIONS -march=x86-64-v3)
  target_compile_definitions(hipsim PRIVATE HIPSIM_USE_AVX2)
endif()

install(TARGETS hipsim hipsim_runtime hipsim_rocm RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
