// What every source here can use. "A negative case" in docs/extending.md describes the format, and
// the macros that the suite defines, such as ATOMIC, CALL, CELL and KERNEL.

#define HIP_AT_LEAST(major, minor) \
  (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= (major) * 100 + (minor))

#define CLANG_AT_LEAST(major, minor) \
  (__clang_major__ * 100 + __clang_minor__ >= (major) * 100 + (minor))

// __has_builtin does not expand a macro, such as ATOMIC, but this does.
#define HAS_BUILTIN(name) __has_builtin(name)

// Newer than the toolchains whose exact diagnostics these sources expect.
#define NEW_RELEASE (HIP_AT_LEAST(7, 3) || __clang_major__ > 22)

// Builtins need no header, and are compiled without hipRTC's where it can be left out.
#ifndef __global__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#endif

using f16x2 = _Float16 __attribute__((ext_vector_type(2)));
using bf16x2 = short __attribute__((ext_vector_type(2)));

enum Colour { red, green };

struct Trivial {
  int value;
};

struct NotTriviallyCopyable {
  __device__ NotTriviallyCopyable(const NotTriviallyCopyable& other) : value(other.value) {}
  int value;
};
