// Builtins that calculate, and the _n forms, take no class at all.
__global__ void KERNEL(Trivial* trivial, NotTriviallyCopyable* not_trivial) {
  CALL(trivial, trivial[1], __ATOMIC_RELAXED, SCOPE);                // error: value-type
  CALL(&trivial->value, trivial[1].value, __ATOMIC_RELAXED, SCOPE);  // valid
  CALL(not_trivial, not_trivial[1], __ATOMIC_RELAXED, SCOPE);        // error: value-type
}
