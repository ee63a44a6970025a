# CTS_VARIANT steers the device compiler down one of its other code paths. Defines CTS_SCAN, the
# way in which the atomic optimizer then combines a wave's operands: none, iterative or dpp.

set(cts_variants
  default optimizer-off optimizer-iterative optimizer-dpp unsafe-fp-atomics cumode O0)
set(CTS_VARIANT default CACHE STRING "Device code path: ${cts_variants}")
set_property(CACHE CTS_VARIANT PROPERTY STRINGS ${cts_variants})

function(cts_apply_variant)
  if(NOT CTS_VARIANT IN_LIST cts_variants)
    list(JOIN cts_variants ", " choices)
    message(FATAL_ERROR "Unknown variant '${CTS_VARIANT}'; the variants are ${choices}")
  endif()
  if(CTS_DEVICE STREQUAL "nvidia")
    if(NOT CTS_VARIANT STREQUAL "default")
      message(FATAL_ERROR "The variant '${CTS_VARIANT}' is for AMD targets only")
    endif()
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
  set(flags_O0 -O0)

  if(CTS_VARIANT MATCHES "^(optimizer-off|O0)$")
    set(scan none)
  elseif(CTS_VARIANT STREQUAL "optimizer-dpp")
    set(scan dpp)
  endif()
  set(CTS_SCAN ${scan} PARENT_SCOPE)

  if(CTS_VARIANT STREQUAL "default")
    return()
  elseif(NOT DEFINED flags_${CTS_VARIANT})
    message(FATAL_ERROR "${CMAKE_HIP_COMPILER} is too old for the variant '${CTS_VARIANT}'")
  endif()
  if(CTS_VARIANT STREQUAL "O0" AND TARGET hip-lang::device)
    # Old releases force inlining on every target, and this variant is about real calls.
    get_property(options TARGET hip-lang::device PROPERTY INTERFACE_COMPILE_OPTIONS)
    string(REPLACE "inline-all=true" "inline-all=false" options "${options}")
    string(REPLACE "function-calls=false" "function-calls=true" options "${options}")
    set_property(TARGET hip-lang::device PROPERTY INTERFACE_COMPILE_OPTIONS "${options}")
  endif()
  # CMake repeats the flags when it links.
  add_link_options($<$<LINK_LANGUAGE:HIP>:-Wno-unused-command-line-argument>)
  # The configuration's flags come last, so that -O0 overrides its -O3.
  string(TOUPPER "CMAKE_HIP_FLAGS_${CMAKE_BUILD_TYPE}" variable)
  string(REGEX REPLACE "_$" "" variable "${variable}")
  set(${variable} "${${variable}} ${flags_${CTS_VARIANT}}" PARENT_SCOPE)
endfunction()

cts_apply_variant()
