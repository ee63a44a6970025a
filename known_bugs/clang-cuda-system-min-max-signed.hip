// summary:    In CUDA, atomicMin_system and atomicMax_system compare unsigned integers as signed.
// trigger:    An unsigned value with its highest bit set.
// evidence:   clang's wrappers call the builtin below, whose PTX is `atom.sys.max.s32`.
// workaround: None is known.
// report:     None was found.
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    sm_70 sm_*
// shows:      machine code
//   has:      atom.*\.max\.s32
__global__ void raise(unsigned* cell, unsigned value) {
  __nvvm_atom_sys_max_gen_ui(cell, value);
}
