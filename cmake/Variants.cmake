# CTS_VARIANT steers the device compiler down its other code paths; commas join several. Defines
# CTS_SCAN, the way in which the atomic optimizer then combines a wave's operands: none, iterative
# or dpp.

set(cts_variants
  default optimizer-off optimizer-iterative optimizer-dpp unsafe-fp-atomics cumode wave64
  global-isel O0)
set(CTS_VARIANT default CACHE STRING "Compiler code paths, separated by commas: ${cts_variants}")
set_property(CACHE CTS_VARIANT PROPERTY STRINGS ${cts_variants})

function(cts_check_variants chosen)
  foreach(variant IN LISTS chosen)
    if(NOT variant IN_LIST cts_variants)
      list(JOIN cts_variants ", " choices)
      message(FATAL_ERROR "Unknown variant '${variant}'; the variants are ${choices}")
    elseif(CTS_DEVICE STREQUAL "nvidia")
      message(FATAL_ERROR "The variant '${variant}' is for AMD targets only")
    endif()
  endforeach()
  list(FILTER chosen INCLUDE REGEX "^(optimizer-|O0)")
  list(LENGTH chosen count)
  if(count GREATER 1)
    list(JOIN chosen " and " rivals)
    message(FATAL_ERROR "The variants ${rivals} exclude each other")
  endif()
endfunction()

# Old releases force inlining on every target, and O0 is about real calls.
function(cts_allow_device_calls)
  if(TARGET hip-lang::device)
    get_property(options TARGET hip-lang::device PROPERTY INTERFACE_COMPILE_OPTIONS)
    string(REPLACE "inline-all=true" "inline-all=false" options "${options}")
    string(REPLACE "function-calls=false" "function-calls=true" options "${options}")
    set_property(TARGET hip-lang::device PROPERTY INTERFACE_COMPILE_OPTIONS "${options}")
  endif()
endfunction()

function(cts_apply_variants)
  string(REPLACE "," ";" chosen "${CTS_VARIANT}")
  list(REMOVE_ITEM chosen default)
  cts_check_variants("${chosen}")
  if(CTS_DEVICE STREQUAL "nvidia")
    return()
  endif()

  # The optimizer was a switch, off by default and with only the DPP scan, before it became a
  # choice of strategies.
  list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
  set(strategy -amdgpu-atomic-optimizer-strategy)
  cts_hip_complaint(has_no_strategies --offload-arch=${architecture} -mllvm ${strategy}=DPP)
  if(has_no_strategies)
    set(scan none)
    set(flags_optimizer-off "-mllvm -amdgpu-atomic-optimizations=false")
    set(flags_optimizer-dpp "-mllvm -amdgpu-atomic-optimizations=true")
  else()
    set(scan iterative)
    set(flags_optimizer-off "-mllvm ${strategy}=None")
    set(flags_optimizer-iterative "-mllvm ${strategy}=Iterative")
    set(flags_optimizer-dpp "-mllvm ${strategy}=DPP")
  endif()
  set(flags_unsafe-fp-atomics -munsafe-fp-atomics)
  set(flags_cumode -mcumode)
  set(flags_wave64 -mwavefrontsize64)
  # It would crash the host's back end, and older releases cannot keep it from there.
  if(CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 17)
    set(flags_global-isel "-Xarch_device -mllvm=-global-isel")
  endif()
  set(flags_O0 -O0)

  if(optimizer-off IN_LIST chosen OR O0 IN_LIST chosen)
    set(scan none)
  elseif(optimizer-dpp IN_LIST chosen)
    set(scan dpp)
  endif()
  set(CTS_SCAN ${scan} PARENT_SCOPE)
  if(O0 IN_LIST chosen)
    cts_allow_device_calls()
  endif()

  # The configuration's flags come last, so that -O0 overrides its -O3.
  string(TOUPPER "CMAKE_HIP_FLAGS_${CMAKE_BUILD_TYPE}" variable)
  string(REGEX REPLACE "_$" "" variable "${variable}")
  foreach(variant IN LISTS chosen)
    if(NOT DEFINED flags_${variant})
      message(FATAL_ERROR "${CMAKE_HIP_COMPILER} is too old for the variant '${variant}'")
    endif()
    string(APPEND ${variable} " ${flags_${variant}}")
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
  # CMake repeats the flags when it links.
  add_link_options($<$<LINK_LANGUAGE:HIP>:-Wno-unused-command-line-argument>)
endfunction()

cts_apply_variants()
