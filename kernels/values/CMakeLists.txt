set(any_memory_sources any_memory.hip subword_any_memory.hip)
# The slowest come first, so that a parallel build ends evenly.
cts_add_kernels(cts_kernels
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
  half.hip)
set_source_files_properties(${any_memory_sources} PROPERTIES
  COMPILE_OPTIONS "${CTS_ANY_MEMORY_FLAGS}")
