// An operator that writes refuses a constant, as it does on any type.
__global__ void KERNEL(int* cell, volatile long* volatile_cell, const int* constant) {
  CALL(cell, cell[1], 0, 0);           // valid
  CALL(volatile_cell, cell[1], 0, 0);  // valid
  CALL(constant, cell[1], 0, 0);       // error: read-only
}
