// The compile-time axes of a litmus test, and which of their combinations are built.
#pragma once

#include <initializer_list>

#include "cts/abi/litmus_tests.hpp"
#include "cts/catalog/fences.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts::litmus {

enum class Ordering : std::uint8_t { relaxed, release_acquire, acq_rel, seq_cst };

// What the threads synchronize through. With a fence, the accesses are relaxed loads and stores.
struct Primitive {
  Api api = Api::api___hip_atomic_store;  // a store stands for its load too
  Fence fence = Fence::none;

  constexpr bool is_load_store() const { return cts::info(api).is_load_or_store(); }
  friend constexpr bool operator==(const Primitive&, const Primitive&) = default;
};

constexpr Api reader_of(Api api) {
  switch (api) {
    case Api::api___hip_atomic_store: return Api::api___hip_atomic_load;
    case Api::api___scoped_atomic_store_n: return Api::api___scoped_atomic_load_n;
    case Api::api___scoped_atomic_store: return Api::api___scoped_atomic_load;
    case Api::api___atomic_store_n: return Api::api___atomic_load_n;
    case Api::api___atomic_store: return Api::api___atomic_load;
    default: return api;
  }
}

template <class Visit>
constexpr void for_each_primitive(Visit visit) {
  for (std::size_t api = 0; api < built_in_count; ++api) {
    const ApiInfo& row = api_table[api];
    if (row.takes_order() && row.operation != Operation::load) visit(Primitive{Api(api)});
  }
  for (const FenceInfo& row : fence_table) {
    if (row.scope.value_or(Scope::agent) == Scope::agent) visit(Primitive{.fence = row.fence});
  }
}

struct Spec {
  LitmusId litmus{};
  Primitive primitive = {};
  Ordering ordering = Ordering::relaxed;
  Scope scope = Scope::agent;
  Space space = Space::global;
  bool one_location = false;

  friend constexpr bool operator==(const Spec&, const Spec&) = default;
};

// A spec as one number, which selects it within its kernel.
using Key = std::uint32_t;

constexpr Key key_of(const Spec& spec) {
  return Key(spec.primitive.api) << 24 | Key(spec.primitive.fence) << 20 | Key(spec.litmus) << 12 |
         Key(spec.ordering) << 8 | Key(spec.scope) << 4 | Key(spec.space) << 1 |
         Key(spec.one_location);
}

constexpr Spec spec_of(Key key) {
  return {LitmusId(key >> 12 & 255), {Api(key >> 24), Fence(key >> 20 & 15)},
          Ordering(key >> 8 & 15),   Scope(key >> 4 & 15),
          Space(key >> 1 & 7),       (key & 1) != 0};
}

// One kernel has all the tests of a primitive, scope and space, and their controls.
constexpr KernelKey kernel_key(const Spec& test) {
  return key_of(Spec{.primitive = test.primitive, .scope = test.scope, .space = test.space});
}

// The same test without what forbids its outcome: relaxed, with no fence, and on two locations.
constexpr Spec control_of(const Spec& test) {
  return {test.litmus, {test.primitive.api}, Ordering::relaxed, test.scope, test.space};
}

// A read-modify-write changes what it reads, so it suits the litmus tests that read each flag once.
// The other loads and stores compile as __hip_atomic_load and __hip_atomic_store do, and get no
// more.
constexpr bool has_litmus(Primitive primitive, LitmusId litmus) {
  if (primitive == Primitive{}) return true;
  if (primitive.fence != Fence::none) return info(litmus).forbidden_by != ForbiddenBy::coherence;
  return litmus == LitmusId::plain_message_passing || litmus == LitmusId::store_buffering;
}

constexpr bool has_ordering(Primitive primitive, ForbiddenBy forbidden_by, Ordering ordering) {
  if (forbidden_by == ForbiddenBy::coherence) return ordering == Ordering::relaxed;
  if (forbidden_by == ForbiddenBy::seq_cst || primitive.fence == Fence::threadfence) {
    return ordering == Ordering::seq_cst;
  }
  const bool has_acq_rel = primitive.fence != Fence::none || !primitive.is_load_store();
  return ordering == Ordering::acq_rel ? has_acq_rel : ordering != Ordering::relaxed;
}

constexpr bool has_scope(Primitive primitive, LitmusId litmus, Scope scope, Space space) {
  const bool shared = space == Space::shared;
  if (litmus == LitmusId::scope_chain) return scope == Scope::agent && !shared;
  if (primitive.fence == Fence::threadfence) {
    return scope == Scope::workgroup || scope == Scope::agent ||
           (scope == Scope::system && !shared);
  }
  if (!cts::info(primitive.api).takes_scope()) return scope == Scope::system && !shared;
  return !shared ||
         (scope <= Scope::workgroup && cts::info(primitive.api).family == Family::builtin);
}

inline constexpr Scope all_scopes[] = {Scope::wavefront, Scope::workgroup, Scope::cluster,
                                       Scope::agent, Scope::system};

// Each of these has its control too.
template <class Visit>
constexpr void for_each_test(Primitive primitive, Scope scope, Visit visit) {
  for (std::size_t index = 0; index < litmus_count; ++index) {
    const auto litmus = static_cast<LitmusId>(index);
    if (!has_litmus(primitive, litmus)) continue;
    const ForbiddenBy forbidden_by = info(litmus).forbidden_by;
    for (const Ordering ordering :
         {Ordering::relaxed, Ordering::release_acquire, Ordering::acq_rel, Ordering::seq_cst}) {
      for (const Space space : {Space::global, Space::shared}) {
        if (has_ordering(primitive, forbidden_by, ordering) &&
            has_scope(primitive, litmus, scope, space)) {
          visit(Spec{litmus, primitive, ordering, scope, space,
                     forbidden_by == ForbiddenBy::coherence});
        }
      }
    }
  }
}

}  // namespace cts::litmus
