// Stands in for HIP's headers in a witness that includes none, so that any clang can compile it.
// NOLINTBEGIN(bugprone-reserved-identifier)
#ifndef __global__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __noinline__ __attribute__((noinline))
#endif
// NOLINTEND(bugprone-reserved-identifier)
