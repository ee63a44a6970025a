// What every source here can use. docs/negative-cases.md describes the format, and the macros
// ATOMIC, CALL, CELL, KERNEL and SCOPE, which are defined for each API.

#define HIP_AT_LEAST(major, minor) \
  (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= (major) * 100 + (minor))

struct Trivial {
  int value;
};

struct NotTriviallyCopyable {
  __device__ NotTriviallyCopyable(const NotTriviallyCopyable& other) : value(other.value) {}
  int value;
};
