// summary:    A buffer load changes places with a store to the same word through the buffer's
//             pointer.
// trigger:    A store through a pointer, and then a load through a buffer resource that was made
//             from it.
// evidence:   The buffer_load comes before the global_store.
// workaround: None is known.
// report:     None was found.
// seen-in:    clang 19
// fixed-in:   clang 20.1
// targets:    gfx942 gfx90a gfx*
// shows:      machine code
//   has:      buffer_load_(dword|b32)
//   has:      global_store_(byte|b8)
__global__ void update(char* data, int offset, int* out) {
#if __has_builtin(__builtin_amdgcn_raw_buffer_load_b32)
  auto buffer = __builtin_amdgcn_make_buffer_rsrc(data, 0, 4096, 0x27000);
  data[4] = offset;
  *out = __builtin_amdgcn_raw_buffer_load_b32(buffer, offset, 0, 0);
#endif
}
