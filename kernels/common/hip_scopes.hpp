// clang takes the HIP builtins in CUDA too, but does not name their scopes there. Nor need a clang
// that has dropped the builtins.
// NOLINTBEGIN(bugprone-reserved-identifier)
#ifndef __HIP_MEMORY_SCOPE_AGENT
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#ifdef __MEMORY_SCOPE_CLUSTR
#define __HIP_MEMORY_SCOPE_CLUSTER 6
#endif
#endif
// NOLINTEND(bugprone-reserved-identifier)
