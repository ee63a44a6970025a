// atomicCAS is the one wrapper that takes a 16-bit integer.
__global__ void KERNEL(unsigned short* u16, const unsigned short* constant,
                       volatile unsigned short* volatile_u16) {
#if MUST_TAKE_UNSIGNED_SHORT  // this release is not required to have a 16-bit atomicCAS
  CALL(u16, u16[1]);                    // valid
#endif
  CALL(constant, constant[1]);          // error: no-overload
  CALL(volatile_u16, volatile_u16[1]);  // error: no-overload, for now
}
