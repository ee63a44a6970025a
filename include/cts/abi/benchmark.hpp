// The kernels that time one function: which there are, what they are given, and what they report.
#pragma once

#include "cts/abi/common.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts::benchmark {

// Every operation once, and the wrappers whose code can differ from a builtin's.
inline constexpr Api timed_apis[] = {Api::api___hip_atomic_load,
                                     Api::api___hip_atomic_store,
                                     Api::api___hip_atomic_exchange,
                                     Api::api___hip_atomic_compare_exchange_strong,
                                     Api::api___hip_atomic_fetch_add,
                                     Api::api___hip_atomic_fetch_sub,
                                     Api::api___hip_atomic_fetch_and,
                                     Api::api___hip_atomic_fetch_or,
                                     Api::api___hip_atomic_fetch_xor,
                                     Api::api___hip_atomic_fetch_min,
                                     Api::api___hip_atomic_fetch_max,
                                     Api::api___scoped_atomic_fetch_nand,
                                     Api::api_atomicInc,
                                     Api::api_atomicDec,
                                     Api::api_atomicAdd,
                                     Api::api_safeAtomicAdd,
                                     Api::api_unsafeAtomicAdd,
                                     Api::api_atomicMin,
                                     Api::api_atomicMax};

// A type of each width and kind. The wrappers' integer forms are those of the builtins.
constexpr TypeSet timed_types(Api api) {
  const ApiInfo& row = info(api);
  if (info(row.operation).kind == OperationInfo::wrapping) return {Type::u32};
  if (!row.is_builtin()) return types::floats;
  return types::floats | TypeSet{Type::i16, Type::i32, Type::u64};
}

constexpr bool is_timed(Api api, Type type) {
  return timed_types(api).contains(type) && info(api).types.contains(type);
}

// Calls visit(spec) for shared memory, and for global memory at each scope that threads can share.
template <class Visit>
constexpr void for_each_setting(Api api, Type type, Visit visit) {
  const bool takes_scope = info(api).takes_scope();
  KernelSpec spec = plain_kernel(api, type);
  for (const Scope scope : {Scope::wavefront, Scope::workgroup, Scope::agent, Scope::system}) {
    spec.scope = scope;
    if (takes_scope || scope == Scope::agent) visit(spec);
  }
  spec.space = Space::shared;
  spec.scope = takes_scope ? Scope::workgroup : Scope::agent;
  visit(spec);
}

inline constexpr unsigned block_size = 256;

// All that a thread loads, once. Each round adds `stride` to the bits of its operand.
struct Task {
  Bits initial = 0;
  Bits operand = 0;
  Bits stride = 0;
  std::uint32_t offset = 0;  // of its cell, in `cells` or in the block's shared memory
  bool initializes = false;
  // Always zero, but the compiler cannot know. CUDA 13's ptxas gives a warp one counter for a loop
  // that it takes for uniform, though its own loop for a shared 64-bit addition splits the warp.
  // Without this field, that loop never ends on an H100. No conformance test looks for the bug.
  std::uint8_t extra_rounds = 0;
};

// A thread's balance sums, over its operations, the fingerprint of the value left minus that of the
// value found. For loads it sums the fingerprints of the values found.
struct Report {
  Bits balance;
  Bits final;

  friend constexpr bool operator==(const Report&, const Report&) = default;
};

// Not linear, so that the errors of two operations do not cancel; and a single multiplication.
constexpr Bits fingerprint(Bits value) {
  const Bits folded = static_cast<std::uint32_t>(value + (value >> 32));
  return folded * folded;
}

struct Arguments {
  const Task* tasks;
  Report* reports;
  unsigned char* cells;
  std::uint32_t rounds;
};

}  // namespace cts::benchmark
