include(CheckCompilerFlag)

set(any_memory_sources any_memory.hip subword_any_memory.hip)
# The slowest come first, so that a parallel build ends evenly.
set(sources
  subword.hip
  scoped_other.hip
  scoped_fetch.hip
  exchange.hip
  compare_exchange.hip
  compare_exchange_weak.hip
  arithmetic.hip
  min_max.hip
  bitwise.hip
  ${any_memory_sources}
  half.hip
  facts.hip)

add_library(cts_kernels OBJECT ${sources})
set_source_files_properties(${sources} PROPERTIES LANGUAGE ${CTS_DEVICE_LANGUAGE})
target_link_libraries(cts_kernels PRIVATE cts_headers cts_hip_headers cts_warnings)
# Deprecated functions are still under test. The host side of a kernel file is only launch stubs,
# which nothing calls, so optimizing it is wasted time.
target_compile_options(cts_kernels PRIVATE
  -Wno-deprecated-declarations -Wno-deprecated-builtins "SHELL:-Xarch_host -O0")

# Compilers that know these flags otherwise assume that memory is neither fine-grained nor remote.
if(NOT CTS_DEVICE STREQUAL "nvidia")
  check_compiler_flag(HIP -fatomic-fine-grained-memory CTS_HAS_ATOMIC_MEMORY_FLAGS)
endif()
if(CTS_HAS_ATOMIC_MEMORY_FLAGS)
  set_source_files_properties(${any_memory_sources} PROPERTIES
    COMPILE_OPTIONS "-fatomic-fine-grained-memory;-fatomic-remote-memory")
endif()
