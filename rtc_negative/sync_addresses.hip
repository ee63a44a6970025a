// The __sync builtins take a pointer to an integer or to a pointer.
// The two that do a nand always warn that GCC once changed their meaning.
#pragma clang diagnostic ignored "-Wsync-fetch-and-nand-semantics-changed"

__global__ void KERNEL(int* cell, volatile long* volatile_cell, const int* constant, float* f32,
                       Trivial* object, int number) {
  CALL(cell, cell[1], 0, 0);           // valid
  CALL(volatile_cell, cell[1], 0, 0);  // valid
  CALL(constant, cell[1], 0, 0);       // error: const-qualified
  CALL(f32, f32[1], 0, 0);             // error: value-type
  CALL(object, cell[1], 0, 0);         // error: value-type
  CALL(number, cell[1], 0, 0);         // error: not-a-pointer
  ATOMIC();                            // error: argument-count
}
