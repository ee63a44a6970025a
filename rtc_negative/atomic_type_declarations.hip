// Only what can be copied as bytes can be _Atomic.
__global__ void KERNEL(int* cell) {
  *cell = CALL(cell + 1, 0, 0, 0);               // valid
  using Class = _Atomic(Trivial);                // valid
  using Copied = _Atomic(NotTriviallyCopyable);  // error: atomic-type
  using Array = _Atomic(int[2]);                 // error: atomic-type
  using Twice = _Atomic(_Atomic(int));           // error: atomic-type
}
