// The compile-time axes: everything that tells one kernel from another.
#pragma once

#include <cstdint>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/functions.hpp"

namespace cts {

// What the compiler can prove of a wave's addresses and operands. LLVM's atomic optimizer takes
// another path for each; all but the first have an address that is uniform at compile time.
enum class Shape : std::uint8_t { per_lane, uniform_address, uniform_operand, constant_operand };

constexpr bool has_uniform_operand(Shape shape) {
  return shape == Shape::uniform_operand || shape == Shape::constant_operand;
}

struct KernelSpec {
  Api api{};
  Type type{};
  Scope scope = Scope::agent;
  Order order = Order::relaxed;
  Order failure_order = Order::relaxed;
  Space space = Space::global;
  Shape shape = Shape::per_lane;
  bool discards = false;
  bool weak = false;
  bool is_volatile = false;
  bool any_memory = false;  // built with the flags that allow fine-grained and remote memory

  friend constexpr bool operator==(const KernelSpec&, const KernelSpec&) = default;
};

constexpr bool is_valid_order(Operation operation, Order order) {
  if (operation == Operation::load) return order != Order::release && order != Order::acq_rel;
  if (operation == Operation::store) {
    return order == Order::relaxed || order == Order::release || order == Order::seq_cst;
  }
  return true;
}

// In newer HIP headers, these wrappers work on fine-grained and remote memory without a flag.
constexpr bool promises_any_memory(Api api, Type type) {
  const Family family = info(api).family;
  return family == Family::system_wrapper ||
         (family == Family::wrapper && types::floats.contains(type));
}

// The plainest kernel of a function: global memory, an address for each lane, the weakest order.
constexpr KernelSpec plain_kernel(Api api, Type type) {
  const ApiInfo& row = info(api);
  const bool spans_system =
      row.family == Family::system_wrapper || (row.family < Family::amdgcn && !row.takes_scope());
  return {.api = api,
          .type = type,
          .scope = spans_system ? Scope::system : Scope::agent,
          .order = row.fixed_order(),
          .discards = row.returns == Returns::nothing && !row.is_load_or_store(),
          .weak = row.returns == Returns::weak_success};
}

// The relaxed store that races with a builtin load, or the load that watches a builtin store.
constexpr KernelSpec partner_of(KernelSpec spec) {
  constexpr Api pairs[][2] = {{Api::api___hip_atomic_store, Api::api___hip_atomic_load},
                              {Api::api___scoped_atomic_store, Api::api___scoped_atomic_load},
                              {Api::api___atomic_store, Api::api___atomic_load}};
  const ApiInfo& row = info(spec.api);
  spec.api = pairs[static_cast<int>(row.family)][row.operation == Operation::store ? 1 : 0];
  spec.order = Order::relaxed;
  return spec;
}

// What tells a topic's kernels apart. It is a template's argument, and so part of their symbols.
using KernelKey = std::uint64_t;

// Each enumeration is a byte wide and has a byte here, so no value can spill into its neighbour.
// Spelled out, since the compiler evaluates these for every kernel.
constexpr KernelKey key_of(const KernelSpec& spec) {
  return KernelKey(spec.api) << 52 | KernelKey(spec.type) << 44 | KernelKey(spec.scope) << 36 |
         KernelKey(spec.order) << 28 | KernelKey(spec.failure_order) << 20 |
         KernelKey(spec.space) << 12 | KernelKey(spec.shape) << 4 | KernelKey(spec.discards) << 3 |
         KernelKey(spec.weak) << 2 | KernelKey(spec.is_volatile) << 1 | KernelKey(spec.any_memory);
}

constexpr KernelSpec spec_of(KernelKey key) {
  return {Api(key >> 52 & 255),   Type(key >> 44 & 255),  Scope(key >> 36 & 255),
          Order(key >> 28 & 255), Order(key >> 20 & 255), Space(key >> 12 & 255),
          Shape(key >> 4 & 255),  (key & 8) != 0,         (key & 4) != 0,
          (key & 2) != 0,         (key & 1) != 0};
}

// The key of the call alone, which the kernels of every space and shape share.
constexpr KernelKey call_key(KernelKey key) { return key & ~KernelKey{0xffff0}; }

}  // namespace cts
