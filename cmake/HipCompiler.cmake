# Chooses the HIP compiler and the architectures, before CMake's own search, which knows neither
# ROCM_PATH nor Debian's layout and reports a mistyped architecture as a broken compiler.

# Sets `compiler` and `paths` to the clang and the search paths that a hipcc would use.
function(cts_ask_hipcc hipcc)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env HIPCC_VERBOSE=1
            "${hipcc}" --offload-arch=gfx90a -fsyntax-only "-###" -x hip /dev/null
    OUTPUT_VARIABLE command ERROR_QUIET)
  if(command MATCHES "hipcc-cmd: +\"?([^ \"]+)")
    set(compiler "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
  string(REGEX MATCHALL "--(hip-version|rocm-path|hip-device-lib-path)=[^ \n]+" paths "${command}")
  list(REMOVE_DUPLICATES paths)
  list(JOIN paths " " paths)
  string(REPLACE "\"" "" paths "${paths}")
  set(paths "${paths}" PARENT_SCOPE)
endfunction()

# Sets CMAKE_HIP_COMPILER, and puts the paths that it needs before the user's CMAKE_HIP_FLAGS.
function(cts_choose_hip_compiler)
  set(root "$ENV{ROCM_PATH}")
  if(root STREQUAL "")
    set(root /opt/rocm)
  elseif(NOT IS_DIRECTORY "${root}")
    message(FATAL_ERROR "ROCM_PATH is '${root}', which is not a directory")
  endif()

  set(paths "")
  find_program(amd_clang clang++
    PATHS "${root}/lib/llvm/bin" "${root}/llvm/bin" NO_DEFAULT_PATH NO_CACHE)
  find_program(hipcc hipcc HINTS "${root}/bin" NO_CACHE)
  if(amd_clang)
    set(compiler "${amd_clang}")
    # A candidate compiler from elsewhere must still use this ROCm's headers and libraries.
    set(quote "")
    if(root MATCHES " ")
      set(quote "\"")
    endif()
    set(paths "${quote}--rocm-path=${root}${quote}")
    # TheRock 7.9 and 7.10 lack the link by which clang finds the device libraries.
    set(bitcode "${root}/lib/llvm/amdgcn/bitcode")
    if(EXISTS "${bitcode}" AND NOT EXISTS "${root}/amdgcn/bitcode")
      string(APPEND paths " ${quote}--rocm-device-lib-path=${bitcode}${quote}")
    endif()
    if(NOT CMAKE_HIP_COMPILER_ROCM_ROOT)
      set(CMAKE_HIP_COMPILER_ROCM_ROOT "${root}" PARENT_SCOPE)
    endif()
  elseif(hipcc)
    cts_ask_hipcc("${hipcc}")
    set(own_compiler "${compiler}")
  endif()

  if(CMAKE_HIP_COMPILER)
    set(compiler "${CMAKE_HIP_COMPILER}")
  elseif("$ENV{HIPCXX}" MATCHES "hipcc$")
    cts_ask_hipcc("$ENV{HIPCXX}")  # CMake refuses the wrapper itself
  elseif(NOT "$ENV{HIPCXX}" STREQUAL "")
    set(compiler "$ENV{HIPCXX}")
  endif()
  if(NOT compiler)
    message(FATAL_ERROR "No ROCm in ${root} and no hipcc on PATH. "
      "Set ROCM_PATH or HIPCXX, or let scripts/conform install Debian's.")
  endif()
  find_program(compiler_path "${compiler}" NO_CACHE)
  if(NOT compiler_path)
    message(FATAL_ERROR "The HIP compiler '${compiler}' does not exist")
  endif()

  # Debian keeps the device libraries with one clang, where no other looks for them.
  if(own_compiler AND NOT paths MATCHES "-path=" AND NOT compiler_path STREQUAL own_compiler)
    execute_process(COMMAND "${own_compiler}" --offload-arch=gfx90a --cuda-device-only -S "-###"
                            -x hip /dev/null ERROR_VARIABLE jobs)
    if(jobs MATCHES "\"([^\"]+)/ockl.bc\"")
      string(APPEND paths " --rocm-device-lib-path=${CMAKE_MATCH_1}")
    endif()
  endif()

  set(CMAKE_HIP_COMPILER "${compiler_path}" CACHE FILEPATH "HIP compiler" FORCE)
  set(CMAKE_HIP_FLAGS "$ENV{HIPFLAGS}" CACHE STRING "Flags for the HIP compiler")
  string(STRIP "${paths} ${CMAKE_HIP_FLAGS}" flags)
  set(CMAKE_HIP_FLAGS "${flags}" PARENT_SCOPE)
endfunction()

# Sets `result` to the compiler's first complaint about the remaining arguments, or to nothing.
function(cts_hip_complaint result)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_HIP_FLAGS}")
  execute_process(
    COMMAND "${CMAKE_HIP_COMPILER}" ${flags} ${ARGN}
            -nogpuinc --cuda-device-only -fsyntax-only -x hip /dev/null
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  set(complaint "")
  if(NOT status EQUAL 0)
    string(REGEX MATCH "[^\n]*(error|Unknown)[^\n;]*" complaint "${errors}\nerror: ${status}")
  endif()
  set(${result} "${complaint}" PARENT_SCOPE)
endfunction()

# The simulator's usual architecture, this machine's GPUs, or else the common ones, so that a
# machine without a GPU can build for those with one.
function(cts_default_hip_architectures result)
  if(CTS_DEVICE STREQUAL "sim")
    set(${result} gfx90a PARENT_SCOPE)
    return()
  endif()
  find_program(enumerator rocm_agent_enumerator
    HINTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}/bin" NO_CACHE)
  set(found "")
  if(enumerator)
    execute_process(COMMAND "${enumerator}" -t GPU OUTPUT_VARIABLE agents ERROR_QUIET TIMEOUT 60)
    string(REGEX MATCHALL "gfx[1-9][0-9a-f][0-9a-f]+" found "${agents}")
    list(REMOVE_DUPLICATES found)
  endif()
  if(NOT found)
    foreach(architecture gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201)
      cts_hip_complaint(complaint --offload-arch=${architecture})
      if(NOT complaint OR architecture STREQUAL "gfx90a")
        list(APPEND found ${architecture})
      endif()
    endforeach()
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# The default stays out of the cache, so that it follows a change of CTS_DEVICE.
function(cts_choose_hip_architectures)
  if(NOT CMAKE_HIP_ARCHITECTURES OR CMAKE_HIP_ARCHITECTURES STREQUAL "native")
    cts_default_hip_architectures(CMAKE_HIP_ARCHITECTURES)
    set(CMAKE_HIP_ARCHITECTURES "${CMAKE_HIP_ARCHITECTURES}" PARENT_SCOPE)
  endif()
  foreach(architecture IN LISTS CMAKE_HIP_ARCHITECTURES)
    cts_hip_complaint(complaint --offload-arch=${architecture})
    if(complaint)
      message(FATAL_ERROR
        "${CMAKE_HIP_COMPILER} cannot build for the architecture '${architecture}': ${complaint}")
    endif()
  endforeach()
  message(STATUS "AMD architectures: ${CMAKE_HIP_ARCHITECTURES}")
endfunction()
