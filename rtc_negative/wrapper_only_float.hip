// atomicAddNoRet takes one type, and gives nothing back.
__global__ void KERNEL(float* f32, double* f64) {
  CALL(f32, f32[1]);       // valid
  CALL(f64, f64[1]);       // error: no-overload, for now
  *f32 = CALL(f32, 1.0f);  // error: void-result
}
