// summary:    An 8- or 16-bit compare-exchange succeeds, and says that it has failed.
// trigger:    A loop around a strong compare-exchange, as in `*=` on an _Atomic char, while other
//             lanes of the wave change other bytes of the same word.
// evidence:   The lanes leave the inner loop on different trips, and the outer loop then reads `vcc`
//             from the last one. A lane that left earlier applies its operation again.
// workaround: Use a cell of 32 bits.
// tried-with: -DWORKAROUND
// report:     None was looked for.
// seen-in:    clang 15 to 16
// fixed-in:   clang 17.0
// targets:    gfx90a gfx*
// shows:      machine code
//   has:      s_or_b(32|64) exec(_lo)?, exec
//   lacks:    v_cmp
//   has:      s_and_b(32|64) s[^,]*, exec(_lo)?, vcc
//   has:      atomic_cmpswap
#ifdef WORKAROUND
using Cell = unsigned;
#else
using Cell = unsigned char;
#endif

__global__ void scale(_Atomic(Cell)* cells, Cell factor) {
  cells[__builtin_amdgcn_workitem_id_x()] *= factor;
}
