# Adds to TARGET the witnesses, and what they show with the build's compiler, flags and targets. An
# installed tree then needs no clang to know which bugs its kernels have.
function(cts_add_witnesses target)
  file(GLOB witnesses CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/known_bugs/*.hip")
  set(files ${witnesses} "${checkout}/known_bugs/prelude.hpp"
    "${checkout}/kernels/common/hip_scopes.hpp" "${checkout}/kernels/common/hip_builtins.hpp")
  cts_embed(${target} witness_files ${files})

  set(language ${CTS_DEVICE_LANGUAGE})
  set(compiler "${CMAKE_${language}_COMPILER}")
  list(TRANSFORM CMAKE_${language}_ARCHITECTURES REPLACE "^([0-9]+[a-z]?)(-real|-virtual)?$" "sm_\\1"
    OUTPUT_VARIABLE architectures)
  list(JOIN architectures "," architectures)
  file(GLOB headers "${CTS_HIP_INCLUDE_DIR}/hip/amd_detail/*.h")
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
    set(findings "${CMAKE_CURRENT_BINARY_DIR}/findings${config}.tsv")
    if(findings IN_LIST done)
      continue()
    endif()
    list(APPEND done "${findings}")
    string(TOUPPER "${config}" suffix)
    separate_arguments(flags UNIX_COMMAND
      "${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${suffix}}")
    if(language AND witnesses AND CTS_BUILD_KERNELS)
      add_custom_command(OUTPUT "${findings}"
        COMMAND hip-atomics-cts-bugs "${PROJECT_SOURCE_DIR}" judge "${compiler}" "${architectures}"
                ${flags} > "${findings}"
        DEPENDS hip-atomics-cts-bugs "${compiler}" ${files} ${headers}
        COMMENT "Asking the witnesses which known bugs the compiler has"
        VERBATIM)
    else()
      add_custom_command(OUTPUT "${findings}"
        COMMAND "${CMAKE_COMMAND}" -E echo > "${findings}" VERBATIM)
    endif()
    cts_generate_embedding("${CMAKE_CURRENT_BINARY_DIR}/findings${config}.cpp" findings_of_build
      "${findings}")
  endforeach()
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/findings$<CONFIG>.cpp")
endfunction()
