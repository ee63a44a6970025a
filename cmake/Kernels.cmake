# Compilers that know these flags otherwise assume that memory is neither fine-grained nor remote.
if(NOT CTS_DEVICE STREQUAL "nvidia")
  cts_check_hip_flag(-fatomic-fine-grained-memory CTS_HAS_ATOMIC_MEMORY_FLAGS)
endif()
if(CTS_HAS_ATOMIC_MEMORY_FLAGS)
  set(CTS_ANY_MEMORY_FLAGS -fatomic-fine-grained-memory -fatomic-remote-memory)
endif()

# An object library of device code.
function(cts_add_kernels target)
  add_library(${target} OBJECT ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ${CTS_DEVICE_LANGUAGE})
  target_link_libraries(${target} PRIVATE cts_headers cts_hip_headers cts_warnings)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/kernels")
  # Deprecated functions are still under test. The host side of a kernel file is only launch stubs,
  # which nothing calls, so optimizing it is wasted time.
  target_compile_options(${target} PRIVATE
    -Wno-deprecated-declarations -Wno-deprecated-builtins "SHELL:-Xarch_host -O0")
endfunction()
