// What each atomic stores. The float rules are those of the chapter "Float Memory Atomics" in AMD's
// ISA guides: section 9.5 for the MI200, 9.2 for its successors, and chapter 13 for RDNA 3.5 and 4.
// Sections 9.5.2 (later 9.2.2) and 10.3.1 say that gfx9 flushes a global float addition. LLVM's
// AMDGPU.td disagrees: it gives gfx942 and gfx11 FeatureMemoryAtomicFAddF32DenormalSupport.
#include <unordered_map>

#include "isa/atomic.hpp"
#include "isa/floats.hpp"

namespace hipsim {
namespace {

using In = const AtomicInput&;
using enum AtomicFunction;

class AtomicTable {
 public:
  // In a name, '#' stands for the element's bits and '%' for the "_x2" of 64-bit forms up to gfx10.
  template <class T>
  void add(std::string_view names, AtomicFunction function, u64 (*apply)(u64, In)) {
    for (std::string& name : split(names, ' ')) {
      replace(name, "#", std::to_string(8 * sizeof(T)));
      replace(name, "%", sizeof(T) == 8 ? "_x2" : "");
      operations.emplace(name, AtomicOperation{function, 8 * sizeof(T), apply});
    }
  }

  std::unordered_map<std::string, AtomicOperation> operations;
};

// Operands arrive zero-extended, and the result is cut to the cell's width.
template <class T>
void add_integers(AtomicTable& t) {
  using Signed = std::make_signed_t<T>;
  t.add<T>("swap% swap_b# wrxchg_b# storexchg_b#", swap, [](u64, In in) { return in.data; });
  t.add<T>("cmpswap% cmpswap_b# cmpst_b# cmpstore_b#", compare_swap,
           [](u64 old, In in) { return old == in.second ? in.data : old; });
  t.add<T>("add% add_u#", add, [](u64 old, In in) { return old + in.data; });
  t.add<T>("sub% sub_u#", subtract, [](u64 old, In in) { return old - in.data; });
  t.add<T>("rsub_u#", reverse_subtract, [](u64 old, In in) { return in.data - old; });
  t.add<T>("and% and_b#", bit_and, [](u64 old, In in) { return old & in.data; });
  t.add<T>("or% or_b#", bit_or, [](u64 old, In in) { return old | in.data; });
  t.add<T>("xor% xor_b#", bit_xor, [](u64 old, In in) { return old ^ in.data; });
  t.add<T>("mskor_b#", mask_or, [](u64 old, In in) { return (old & ~in.data) | in.second; });
  t.add<T>("umin% min_u#", unsigned_min, [](u64 old, In in) { return std::min(old, in.data); });
  t.add<T>("umax% max_u#", unsigned_max, [](u64 old, In in) { return std::max(old, in.data); });
  t.add<T>("smin% min_i#", signed_min, [](u64 old, In in) {
    return from_bits<Signed>(in.data) < from_bits<Signed>(old) ? in.data : old;
  });
  t.add<T>("smax% max_i#", signed_max, [](u64 old, In in) {
    return from_bits<Signed>(in.data) > from_bits<Signed>(old) ? in.data : old;
  });
  t.add<T>("inc% inc_u#", increment, [](u64 old, In in) { return old >= in.data ? 0 : old + 1; });
  t.add<T>("dec% dec_u#", decrement,
           [](u64 old, In in) { return old == 0 || old > in.data ? in.data : old - 1; });
}

template <class T>
u64 float_sum(u64 old, In in) {
  const auto read = [&](u64 bits) { return flushed(from_bits<T>(bits), in.flush.input); };
  return to_bits(flushed(sum(read(old), read(in.data)), in.flush.output));
}

template <class T>
u64 packed_sum(u64 old, In in) {
  return float_sum<T>(old, in) | float_sum<T>(old >> 16, {in.data >> 16, 0, in.flush}) << 16;
}

// Up to gfx11 a signaling NaN wins, and a flushed denormal is still stored as it was.
template <class T, Extreme wanted>
u64 ieee_extreme(u64 old, In in) {
  return to_bits(extreme(wanted, NanWins::signaling, from_bits<T>(old), from_bits<T>(in.data),
                         in.flush.input));
}

template <class T, Extreme wanted>
u64 number_extreme(u64 old, In in) {
  const auto read = [&](u64 bits) { return flushed(from_bits<T>(bits), in.flush.input); };
  return to_bits(extreme(wanted, NanWins::never, read(old), read(in.data)));
}

template <class T>
void add_floats(AtomicTable& t) {
  t.add<T>("add_f#", float_add, float_sum<T>);
  t.add<T>("fmin% min_f#", float_min, ieee_extreme<T, Extreme::min>);
  t.add<T>("fmax% max_f#", float_max, ieee_extreme<T, Extreme::max>);
  t.add<T>("min_num_f#", float_min, number_extreme<T, Extreme::min>);
  t.add<T>("max_num_f#", float_max, number_extreme<T, Extreme::max>);
}

const AtomicTable* make_atomic_table() {
  auto* const table = new AtomicTable;
  add_integers<u32>(*table);
  add_integers<u64>(*table);
  add_floats<float>(*table);
  add_floats<double>(*table);
  table->add<Half>("pk_add_f16", float_add, packed_sum<Half>);
  table->add<BFloat16>("pk_add_bf16", float_add, packed_sum<BFloat16>);
  return table;
}

}  // namespace

const AtomicOperation* find_atomic(const std::string& name) {
  // Never destroyed: a kernel may still be running while the program exits.
  static const AtomicTable* const table = make_atomic_table();
  const auto found = table->operations.find(name);
  return found != table->operations.end() ? &found->second : nullptr;
}

}  // namespace hipsim
