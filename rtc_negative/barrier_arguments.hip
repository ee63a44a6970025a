// CALL is one valid use of a barrier or a transfer, with the addresses `from` and `to`.
__global__ void KERNEL(int* from) {
  __shared__ long to[64];
  unsigned long seen = 0;
  { CALL(4) }                               // valid
  ATOMIC(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);  // error: argument-count
  *from = seen + to[0];
}
