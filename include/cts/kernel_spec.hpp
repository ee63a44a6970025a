// The compile-time axes: everything that tells one kernel from another.
#pragma once

#include <cstdint>

#include "cts/api.hpp"

namespace cts {

enum class Scope { singlethread, wavefront, workgroup, cluster, agent, system };
enum class Order { relaxed, consume, acquire, release, acq_rel, seq_cst };
enum class Space { global, shared, generic };

// What the compiler can prove of a wave's addresses and operands. LLVM's atomic optimizer takes
// another path for each; all but the first have an address that is uniform at compile time.
enum class Shape { per_lane, uniform_address, uniform_operand, constant_operand };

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

// A spec as one number, which is the kernel template's argument and so part of its symbol.
using KernelKey = std::uint32_t;

static_assert(api_count <= 256 && type_table.size() <= 16, "widen the key's fields");

// Spelled out, since the compiler evaluates these for every kernel.
constexpr KernelKey key_of(const KernelSpec& spec) {
  return KernelKey(spec.api) << 24 | KernelKey(spec.type) << 20 | KernelKey(spec.scope) << 16 |
         KernelKey(spec.order) << 12 | KernelKey(spec.failure_order) << 8 |
         KernelKey(spec.space) << 6 | KernelKey(spec.shape) << 4 | KernelKey(spec.discards) << 3 |
         KernelKey(spec.weak) << 2 | KernelKey(spec.is_volatile) << 1 | KernelKey(spec.any_memory);
}

constexpr KernelSpec spec_of(KernelKey key) {
  return {Api(key >> 24),       Type(key >> 20 & 15), Scope(key >> 16 & 15), Order(key >> 12 & 15),
          Order(key >> 8 & 15), Space(key >> 6 & 3),  Shape(key >> 4 & 3),   (key & 8) != 0,
          (key & 4) != 0,       (key & 2) != 0,       (key & 1) != 0};
}

// The key of the call alone, which the kernels of every space and shape share.
constexpr KernelKey call_key(KernelKey key) { return key & ~KernelKey{0xf0}; }

// The operand of the constant_operand kernels: negative, and with bits set in every byte.
constexpr Bits constant_operand(Operation operation, Format format) {
  if (operation == Operation::inc || operation == Operation::dec) return 11;
  if (format.is_float()) {
    const Bits three = format.top_bit() / 2 | format.smallest_normal() / 2;
    return format.top_bit() | three;
  }
  return Bits{0x9e3779b97f4a7c15} >> (64 - format.width);
}

}  // namespace cts
