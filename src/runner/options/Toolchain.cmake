# Adds to TARGET the source that defines cts::build_toolchain().
function(cts_describe_toolchain target)
  set(language ${CTS_DEVICE_LANGUAGE})
  set(compiler "${CMAKE_${language}_COMPILER}")
  set(version "${CMAKE_${language}_COMPILER_VERSION}")

  # CMake calls them all Clang, yet a vendor's release has other bugs than upstream's.
  execute_process(COMMAND "${compiler}" --version OUTPUT_VARIABLE banner)
  if(banner MATCHES "AMD clang|RadeonOpenCompute|ROCm/llvm-project")
    set(vendor amd-clang)
  elseif(banner MATCHES "([A-Za-z]+) clang version")
    string(TOLOWER "${CMAKE_MATCH_1}-clang" vendor)
  else()
    set(vendor upstream-clang)
  endif()

  # A compiler that --compiler names may have no device libraries of its own.
  set(device_libraries "")
  if(language STREQUAL "HIP")
    separate_arguments(search_paths UNIX_COMMAND "${CMAKE_HIP_FLAGS}")
    execute_process(COMMAND "${compiler}" ${search_paths} --offload-arch=gfx90a --cuda-device-only
                            -S "-###" -x hip /dev/null ERROR_VARIABLE jobs)
    if(jobs MATCHES "\"([^\"]+)/ockl.bc\"")
      set(device_libraries "${CMAKE_MATCH_1}")
    endif()
  endif()

  list(TRANSFORM CMAKE_${language}_ARCHITECTURES REPLACE "^([0-9]+[a-z]?)(-real|-virtual)?$" "sm_\\1"
    OUTPUT_VARIABLE architectures)
  list(JOIN architectures "\", \"" architectures)

  set(wrappers_take_any_memory false)
  if(CTS_WRAPPERS_TAKE_ANY_MEMORY)
    set(wrappers_take_any_memory true)
  endif()

  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
    string(TOUPPER "${config}" suffix)
    string(REGEX REPLACE "[ \t\n]+" " " flags
      "${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${suffix}}")
    string(STRIP "${flags}" flags)
    configure_file(options/toolchain.cpp.in "toolchain${config}.cpp" @ONLY)
    # A change of variant should recompile nothing else of the runner.
    set_property(SOURCE "${CMAKE_CURRENT_BINARY_DIR}/toolchain${config}.cpp"
      PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/toolchain$<CONFIG>.cpp")
  if(language STREQUAL "HIP")
    target_link_libraries(${target} PRIVATE cts_hip_headers)
  endif()
endfunction()
