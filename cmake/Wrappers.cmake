# Sets `result` to whether HIP's wrappers say for themselves that memory may be fine-grained. Those
# on floats came to do so before the _system ones, both within HIP 7.
# One of each kind is enough, so that the tests catch a wrapper that was forgotten.
function(cts_ask_whether_wrappers_take_any_memory result)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_HIP_FLAGS}")
  execute_process(
    COMMAND "${CMAKE_HIP_COMPILER}" ${flags} --offload-arch=gfx90a --cuda-device-only -nogpulib
            -E -P -include hip/hip_runtime.h -o - -x hip /dev/null
    OUTPUT_VARIABLE headers ERROR_QUIET)
  set(attribute "[^;}]*clang::atomic\\([^)]*fine_grained_memory")
  string(REPLACE "no_fine_grained_memory" "" headers "${headers}")
  set(${result} OFF PARENT_SCOPE)
  if(headers MATCHES "int atomic[A-Za-z]+_system\\(${attribute}"
     AND headers MATCHES "float atomic[A-Za-z]+\\(${attribute}")
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()
