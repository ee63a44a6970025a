// Turns a litmus test's events into the calls and fences that a spec asks for.
#pragma once

#include <type_traits>

#include "common/call.hpp"
#include "cts/abi/litmus.hpp"
#include "cts/abi/litmus_calls.hpp"

namespace cts::litmus {

// What one thread has of one instance.
struct Instance {
  Word* locations[max_locations];
  Word payload;
  Encoding encoding;
};

constexpr bool has_fence([[maybe_unused]] Fence fence) {
#if !__has_builtin(__scoped_atomic_thread_fence)
  if (fence == Fence::scoped) return false;
#endif
  return fence != Fence::amdgcn || !platform::is_cuda;
}

// This builtin takes only literals.
#define CTS_AMDGCN_FENCE(scope_name)                                                             \
  do {                                                                                           \
    if constexpr (order == Order::acquire) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope_name); \
    if constexpr (order == Order::release) __builtin_amdgcn_fence(__ATOMIC_RELEASE, scope_name); \
    if constexpr (order == Order::acq_rel) __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, scope_name); \
    if constexpr (order == Order::seq_cst) __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope_name); \
  } while (false)

template <Fence kind, Order order, Scope scope>
__device__ __forceinline__ void fence() {
  if constexpr (kind == Fence::threadfence) {
    if constexpr (scope == Scope::workgroup) __threadfence_block();
    if constexpr (scope == Scope::agent) __threadfence();
    if constexpr (scope == Scope::system) __threadfence_system();
  }
#ifndef CTS_PLATFORM_NVIDIA
  if constexpr (kind == Fence::amdgcn) {
    if constexpr (scope == Scope::wavefront) CTS_AMDGCN_FENCE("wavefront");
    if constexpr (scope == Scope::workgroup) CTS_AMDGCN_FENCE("workgroup");
    if constexpr (scope == Scope::cluster) CTS_AMDGCN_FENCE("cluster");
    if constexpr (scope == Scope::agent) CTS_AMDGCN_FENCE("agent");
    if constexpr (scope == Scope::system) CTS_AMDGCN_FENCE("");
  }
#endif
#if __has_builtin(__scoped_atomic_thread_fence)
  if constexpr (kind == Fence::scoped) {
    constexpr int native = native_order(order);
    constexpr int scoped = native_scope(Family::scoped, scope);
    __scoped_atomic_thread_fence(native, scoped);
  }
#endif
}

// Returns whether it was done, which only a compare-exchange may not be. `other` goes in as what
// that expects, and comes out as what the call says of the location.
template <Api api, Order order, Scope scope>
__device__ __forceinline__ bool access(Word* location, Word operand, Word& other) {
  constexpr int success = native_order(order);
  constexpr int failure = native_order(order_on_failure(order));
  constexpr int native = native_scope(cts::info(api).family, scope);
  const auto call = [&] {
    return Call<api>::template run<success, failure, native, false>(location, operand, other);
  };
  if constexpr (std::is_same_v<decltype(call()), bool>) {
    return call();
  } else if constexpr (std::is_void_v<decltype(call())>) {
    call();
  } else {
    other = call();
  }
  return true;
}

template <Scope scope, unsigned plain_words>
__device__ __forceinline__ void send_payload(const Instance& mine) {
  constexpr int native = native_scope(Family::builtin, scope);
  Word* const* const words = mine.locations + named_locations;
  if constexpr (plain_words == 0) {
    __hip_atomic_store(words[0], mine.payload, __ATOMIC_RELAXED, native);
  } else {
#pragma unroll
    for (unsigned word = 0; word < plain_words; ++word) *words[word] = mine.payload;
  }
}

template <Scope scope, unsigned plain_words>
__device__ __forceinline__ bool receive_payload(const Instance& mine) {
  constexpr int native = native_scope(Family::builtin, scope);
  Word* const* const words = mine.locations + named_locations;
  if constexpr (plain_words == 0) {
    return __hip_atomic_load(words[0], __ATOMIC_RELAXED, native) == mine.payload;
  } else {
    Word difference = 0;
#pragma unroll
    for (unsigned word = 0; word < plain_words; ++word) difference |= *words[word] ^ mine.payload;
    return difference == 0;
  }
}

// What an access gave, which nothing has looked at yet.
struct Response {
  Word seen = 0;
  bool done = true;
};

template <Action action>
__device__ __forceinline__ Response act(const Instance& mine) {
  using Kind = Event::Kind;
  constexpr Api api = action.api;
  constexpr Order order = action.order;
  constexpr Scope scope = action.scope;
  [[maybe_unused]] Word* const location = mine.locations[action.location];
  [[maybe_unused]] const Encoding& encoding = mine.encoding;
  if constexpr (action.kind == Kind::send) {
    send_payload<scope, action.plain_words>(mine);
  } else if constexpr (action.kind == Kind::receive) {
    return {receive_payload<scope, action.plain_words>(mine) ? 1U : 0U};
  } else if constexpr (action.kind == Kind::write) {
    Word expected = initial_word;
    return {.done =
                access<api, order, scope>(location, encoding.written[action.value - 1], expected)};
  } else if constexpr (action.kind == Kind::advance) {
    Word expected = encoding.written[0];
#if __has_builtin(__hip_atomic_load)
    access<api, order, scope>(location, encoding.written[1], expected);
#else
    access<Api::api___scoped_atomic_compare_exchange_n, order, scope>(location, encoding.written[1],
                                                                      expected);
#endif
  } else if constexpr (action.kind != Kind::none) {
    Word seen = encoding.seen[1];
    access<api, order, scope>(location, encoding.read, seen);
    return {seen};
  }
  return {};
}

template <Action action>
__device__ __forceinline__ unsigned value_of(Response response, const Instance& mine) {
  using Kind = Event::Kind;
  if (action.kind == Kind::receive) return response.seen;
  const bool reads = action.kind == Kind::read || action.kind == Kind::expect;
  return reads ? decode(response.seen, mine.encoding.seen) : Report::unread;
}

// Returns the thread's report.
template <Part part>
__device__ __forceinline__ unsigned play_part(const Instance& mine) {
  const Response first = act<part.first>(mine);
  if constexpr (part.first.kind == Event::Kind::expect) {
    const unsigned value = value_of<part.first>(first, mine);
    if (value != part.first.value) return Report::pack(Report::met, value, Report::unread);
  }
  if constexpr (part.fence_count > 0)
    fence<part.fence, part.fences[0].order, part.fences[0].scope>();
  if constexpr (part.fence_count > 1)
    fence<part.fence, part.fences[1].order, part.fences[1].scope>();
  // A look at the first response before this would make the second access wait for the first.
  const Response second = act<part.second>(mine);
  if (!first.done || !second.done) return Report::pack(Report::void_write, 0, 0);
  return Report::pack(Report::met, value_of<part.first>(first, mine),
                      value_of<part.second>(second, mine));
}

// With no `else`, threads that share a wave run in this order, and so a reader finds its flag.
template <Key key>
__device__ __forceinline__ unsigned play(const Instance& mine, unsigned threads) {
  constexpr Spec spec = spec_of(key);
  constexpr unsigned count = info(spec.litmus).thread_count();
  unsigned report = 0;
  if ((threads & 1) != 0) report = play_part<part_of(spec, 0)>(mine);
  if ((threads & 2) != 0) report = play_part<part_of(spec, 1)>(mine);
  if constexpr (count > 2) {
    if ((threads & 4) != 0) report = play_part<part_of(spec, 2)>(mine);
  }
  if constexpr (count > 3) {
    if ((threads & 8) != 0) report = play_part<part_of(spec, 3)>(mine);
  }
  return report;
}

}  // namespace cts::litmus
