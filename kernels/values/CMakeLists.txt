# The slowest come first, so that a parallel build ends evenly.
cts_add_kernels(cts_kernels
  subword.hip
  scoped_other.hip
  scoped_fetch.hip
  scoped_subword.hip
  gnu.hip
  gnu_subword.hip
  exchange.hip
  compare_exchange.hip
  compare_exchange_weak.hip
  arithmetic.hip
  min_max.hip
  bitwise.hip
  any_memory.hip
  subword_any_memory.hip
  wrapper_any_memory.hip
  half.hip)

# Wrappers that say for themselves that memory may be fine-grained are built as users build them. A
# flag would hide one that forgets to.
set(any_memory_sources any_memory.hip subword_any_memory.hip)
if(NOT CTS_WRAPPERS_TAKE_ANY_MEMORY)
  list(APPEND any_memory_sources wrapper_any_memory.hip)
endif()
set_source_files_properties(${any_memory_sources} PROPERTIES
  COMPILE_OPTIONS "${CTS_ANY_MEMORY_FLAGS}")
