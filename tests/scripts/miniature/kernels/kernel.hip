// Gives the build some device code to compile. Nothing launches it.
#include <hip/hip_runtime.h>

__global__ void count(int* cell) { atomicAdd(cell, 1); }
