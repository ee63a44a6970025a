// summary:    The back end crashes on an exchange of a pointer, through a fat pointer.
// trigger:    A cell in address space 7 that holds a generic pointer.
// evidence:   The buffer intrinsic gets a pointer as its data, and instruction selection ends in a
//             segmentation fault.
// workaround: Exchange the pointer as an integer.
// tried-with: -DWORKAROUND
// report:     None was found.
// seen-in:    clang 23 to 24
// targets:    gfx942 gfx*
// shows:      crash
//   has:      Running pass 'AMDGPU DAG->DAG Pattern Instruction Selection'
//   has:      Segmentation fault|due to signal
#if __clang_major__ >= 19  // an earlier one cannot compile a fat pointer
#ifdef WORKAROUND
using Value = unsigned long;
#else
using Value = int*;
#endif

__global__ void swap(Value __attribute__((address_space(7))) * cell, Value* value) {
  *value = __atomic_exchange_n(cell, *value, __ATOMIC_RELAXED);
}
#endif
