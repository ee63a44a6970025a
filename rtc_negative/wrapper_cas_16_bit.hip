// atomicCAS is the one wrapper that takes a 16-bit integer.
__global__ void KERNEL(unsigned short* u16, const unsigned short* constant,
                       volatile unsigned short* volatile_u16) {
#if HIP_AT_LEAST(7, 1)  // 16-bit atomicCAS is required from HIP 7.1
  CALL(u16, u16[1]);                    // valid
#endif
  CALL(constant, constant[1]);          // error: no-overload
  CALL(volatile_u16, volatile_u16[1]);  // error: no-overload, for now
}
