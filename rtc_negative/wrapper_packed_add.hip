// unsafeAtomicAdd on two halves, or two bfloat16, in one word.
#if MUST_TAKE_HALF2 && __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#define HAS_BFLOAT16 1
#endif

__global__ void KERNEL(__half2* halves, void* memory) {
#if MUST_TAKE_HALF2  // this release is not required to have a packed unsafeAtomicAdd
  CALL(halves, halves[1]);      // valid
#endif
#if HAS_BFLOAT16  // hipRTC finds no hip_bf16.h from HIP 6.4 or later
  auto* pair = static_cast<__hip_bfloat162*>(memory);
  const __hip_bfloat162* constant = pair;
  CALL(pair, pair[1]);          // valid
  CALL(constant, *pair);        // error: no-overload
  CALL(*pair, *pair);           // error: no-overload
  CALL(&constant->x, pair->x);  // error: no-overload
#endif
}
