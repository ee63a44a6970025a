// Turns a kernel spec into the call that its row of functions.inc spells out, and probes whether
// this toolchain has it.
#pragma once

#include <tuple>
#include <type_traits>

#include "common/platform.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts {

// In the order of Type.
using NativeTypes = std::tuple<signed char, unsigned char, short, unsigned short, int, unsigned,
                               unsigned long, long long, unsigned long long, float, double, __half,
                               __half2, platform::Bfloat16, platform::Bfloat162>;

template <Type type>
using Native = std::tuple_element_t<static_cast<std::size_t>(type), NativeTypes>;

constexpr int native_order(Order order) {
  constexpr int orders[] = {__ATOMIC_RELAXED, __ATOMIC_CONSUME, __ATOMIC_ACQUIRE,
                            __ATOMIC_RELEASE, __ATOMIC_ACQ_REL, __ATOMIC_SEQ_CST};
  return orders[static_cast<int>(order)];
}

inline constexpr int no_such_scope = -1;

// The two families of builtins number their scopes differently.
constexpr int native_scope(Family family, Scope scope) {
  const bool scoped = family == Family::scoped;
  if (scope == Scope::cluster) {
#ifdef __MEMORY_SCOPE_CLUSTR
    return scoped ? __MEMORY_SCOPE_CLUSTR : __HIP_MEMORY_SCOPE_CLUSTER;
#else
    return no_such_scope;
#endif
  }
  const int index = static_cast<int>(scope) - (scope > Scope::cluster ? 1 : 0);
  if (scoped) {
#ifdef __MEMORY_SCOPE_SINGLE
    constexpr int scopes[] = {__MEMORY_SCOPE_SINGLE, __MEMORY_SCOPE_WVFRNT, __MEMORY_SCOPE_WRKGRP,
                              __MEMORY_SCOPE_DEVICE, __MEMORY_SCOPE_SYSTEM};
    return scopes[index];
#else
    return no_such_scope;
#endif
  }
  constexpr int scopes[] = {__HIP_MEMORY_SCOPE_SINGLETHREAD, __HIP_MEMORY_SCOPE_WAVEFRONT,
                            __HIP_MEMORY_SCOPE_WORKGROUP, __HIP_MEMORY_SCOPE_AGENT,
                            __HIP_MEMORY_SCOPE_SYSTEM};
  return scopes[index];
}

template <Api api>
struct Call;

// The arguments depend on T, so a name that this toolchain lacks makes `exists` false instead of
// being an error. Scope 1 is valid in both numberings.
#define CTS_API(name, operation, family, returns, type_set, call)                              \
  template <>                                                                                  \
  struct Call<Api::api_##name> {                                                               \
    template <class T, int order = 0, int failure_order = 0, int scope = 1, bool weak = false> \
    __host__ __device__ static constexpr bool exists() {                                       \
      return requires(T* cell, T& operand, T& other) { call; };                                \
    }                                                                                          \
    template <int order, int failure_order, int scope, bool weak, class Cell, class T>         \
    __device__ __forceinline__ static auto run(Cell* cell, [[maybe_unused]] T operand,         \
                                               [[maybe_unused]] T& other) {                    \
      return call;                                                                             \
    }                                                                                          \
  };
#include "cts/catalog/functions.inc"
#undef CTS_API

}  // namespace cts

// Last, so that no stand-in passes for a function under test.
#include "common/hip_builtins.hpp"
