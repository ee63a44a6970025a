// The compile-time axes of a litmus test, and which of their combinations are built.
#pragma once

#include <initializer_list>

#include "cts/kernel_spec.hpp"
#include "cts/litmus/shapes.hpp"

namespace cts::litmus {

enum class Ordering : std::uint8_t { relaxed, release_acquire, acq_rel, seq_cst };
enum class Fence : std::uint8_t { none, threadfence, amdgcn, scoped };

// What the parties synchronize through. With a fence, the accesses are relaxed loads and stores.
struct Through {
  Api api = Api::api___hip_atomic_store;  // a store stands for its load too
  Fence fence = Fence::none;

  constexpr bool is_load_store() const { return cts::info(api).is_load_or_store(); }
  friend constexpr bool operator==(const Through&, const Through&) = default;
};

constexpr Api reader_of(Api api) {
  switch (api) {
    case Api::api___hip_atomic_store: return Api::api___hip_atomic_load;
    case Api::api___scoped_atomic_store_n: return Api::api___scoped_atomic_load_n;
    case Api::api___scoped_atomic_store: return Api::api___scoped_atomic_load;
    default: return api;
  }
}

template <class Visit>
constexpr void for_each_through(Visit visit) {
  for (std::size_t api = 0; api < api_count; ++api) {
    const ApiInfo& row = api_table[api];
    if (row.takes_order_and_scope() && row.operation != Operation::load) visit(Through{Api(api)});
  }
  for (const Fence fence : {Fence::threadfence, Fence::amdgcn, Fence::scoped}) {
    visit(Through{.fence = fence});
  }
}

struct Spec {
  ShapeId shape{};
  Through through = {};
  Ordering ordering = Ordering::relaxed;
  Scope scope = Scope::agent;
  Space space = Space::global;
  bool one_location = false;

  friend constexpr bool operator==(const Spec&, const Spec&) = default;
};

// A spec as one number, which selects it within its kernel.
using Key = std::uint32_t;

constexpr Key key_of(const Spec& spec) {
  return Key(spec.through.api) << 24 | Key(spec.through.fence) << 20 | Key(spec.shape) << 12 |
         Key(spec.ordering) << 8 | Key(spec.scope) << 4 | Key(spec.space) << 1 |
         Key(spec.one_location);
}

constexpr Spec spec_of(Key key) {
  return {ShapeId(key >> 12 & 255), {Api(key >> 24), Fence(key >> 20 & 15)},
          Ordering(key >> 8 & 15),  Scope(key >> 4 & 15),
          Space(key >> 1 & 7),      (key & 1) != 0};
}

// The same test without what forbids its outcome: relaxed, with no fence, and on two locations.
constexpr Spec control_of(const Spec& test) {
  return {test.shape, {test.through.api}, Ordering::relaxed, test.scope, test.space};
}

// A read-modify-write changes what it reads, so it suits the shapes that read each flag once. The
// other loads and stores compile as __hip_atomic_load and __hip_atomic_store do, and get no more.
constexpr bool has_shape(Through through, ShapeId shape) {
  if (through == Through{}) return true;
  if (through.fence != Fence::none) return info(shape).needs != Needs::coherence;
  return shape == ShapeId::plain_message_passing || shape == ShapeId::store_buffering;
}

constexpr bool has_ordering(Through through, Needs needs, Ordering ordering) {
  if (needs == Needs::coherence) return ordering == Ordering::relaxed;
  if (needs == Needs::seq_cst || through.fence == Fence::threadfence) {
    return ordering == Ordering::seq_cst;
  }
  const bool has_acq_rel = through.fence != Fence::none || !through.is_load_store();
  return ordering == Ordering::acq_rel ? has_acq_rel : ordering != Ordering::relaxed;
}

constexpr bool has_scope(Through through, ShapeId shape, Scope scope, Space space) {
  const bool shared = space == Space::shared;
  if (shape == ShapeId::scope_chain) return scope == Scope::agent && !shared;
  if (through.fence == Fence::threadfence) {
    return scope == Scope::workgroup || scope == Scope::agent ||
           (scope == Scope::system && !shared);
  }
  return !shared || (scope <= Scope::workgroup && cts::info(through.api).family == Family::builtin);
}

inline constexpr Scope all_scopes[] = {Scope::wavefront, Scope::workgroup, Scope::cluster,
                                       Scope::agent, Scope::system};

// Each of these has its control too.
template <class Visit>
constexpr void for_each_test(Through through, Scope scope, Visit visit) {
  for (std::size_t index = 0; index < shape_count; ++index) {
    const auto shape = static_cast<ShapeId>(index);
    if (!has_shape(through, shape)) continue;
    const Needs needs = info(shape).needs;
    for (const Ordering ordering :
         {Ordering::relaxed, Ordering::release_acquire, Ordering::acq_rel, Ordering::seq_cst}) {
      for (const Space space : {Space::global, Space::shared}) {
        if (has_ordering(through, needs, ordering) && has_scope(through, shape, scope, space)) {
          visit(Spec{shape, through, ordering, scope, space, needs == Needs::coherence});
        }
      }
    }
  }
}

}  // namespace cts::litmus
