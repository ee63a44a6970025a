// summary:    With GlobalISel, a 64-bit or with a negative literal leaves the upper half alone.
// trigger:    A 64-bit or whose constant operand fits 32 bits with a sign, as in the loop of a
//             fetch_or.
// evidence:   Only the lower half gets its v_or_b32. The upper half is copied, where it should
//             become -1.
// workaround: Leave GlobalISel off.
// tried-with: -mllvm -global-isel=0
// report:     https://github.com/llvm/llvm-project/issues/189677
// seen-in:    clang 15 to 22
// fixed-in:   clang 23.1
// targets:    gfx90a gfx*
// needs:      -mllvm -global-isel
// shows:      machine code
//   lacks:    , -1($|[ ,])
//   has:      v_or_b32.*0xfffffb2e
//   lacks:    , -1($|[ ,])
__global__ void set(long* cells) {
  cells[__builtin_amdgcn_workitem_id_x()] |= -1234;
}
