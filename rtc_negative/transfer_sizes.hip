// A load to shared memory moves a constant number of bytes, and only a few numbers are possible.
__global__ void KERNEL(int* from, int run_time_size) {
  __shared__ int to[64];
  CALL(1)              // valid
  CALL(3)              // error: size
  CALL(run_time_size)  // error: not-a-constant
  *from = to[0];
}
