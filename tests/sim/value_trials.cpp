// Trials of the faults that one lane's atomic shows. The values are the cell and the result.
#include "isa/floats.hpp"
#include "rig.hpp"

namespace hipsim {
namespace {

using enum Place;

constexpr u64 upper = u64{1} << 32;
constexpr u64 top = u64{1} << 63;
constexpr u64 minus_one = ~u64{0};

bool is_wide(const std::string& name) { return name.ends_with("x2") || name.ends_with("64"); }

// Spells out an atomic's operands. A name that starts with "ds_" is in LDS; any other is global, or
// flat if it starts with "flat_". It returns a value unless it ends in "!".
Scenario atomic(std::string name, u64 cell, u64 data, u64 second = 0, Place place = device) {
  const bool returns = !unwrap(name, "", "!");
  const bool wide = is_wide(name);
  const bool compares = name.find("cmp") != std::string::npos;
  const char* const result = !returns ? " " : wide ? " v[0:1], " : " v0, ";
  const char* const operand = wide ? "v[4:5]" : "v4";
  if (name.starts_with("ds_")) {
    if (returns) name.insert(name.rfind('_'), "_rtn");
    const char* const expected = !compares ? "" : wide ? "v[6:7], " : "v6, ";
    return after(lds, cell, {{join(name, result, "v2, ", expected, operand), data, second}});
  }
  const bool flat = unwrap(name, "flat_");
  const char* const operands = !compares ? operand : wide ? "v[4:7]" : "v[8:9]";
  const std::string text = join(flat ? "flat" : "global", "_atomic_", name, result, "v[2:3], ",
                                operands, flat ? "" : ", off");
  return after(place, cell, {{text, data, second}});
}

u64 f32(float value) { return to_bits(value); }
u64 f64(double value) { return to_bits(value); }

}  // namespace

std::vector<Trial> value_trials() {
  const u64 nan = f32(NAN);
  const u64 largest = f32(0x1.fffffep127F);
  const u64 signaling = f64(INFINITY) + 1;
  return {
      {"lost-update", atomic("add", 5, 3), {8, 5}, {5, 5}, 64},
      {"rare-lost-update", atomic("add", 5, 3), {8, 5}, {5, 5}, 100'000},
      {"lost-discarded-update", atomic("ds_add_u32!", 5, 3), {8}, {5}, 4096},
      {"lost-discarded-update", atomic("ds_add_u32", 5, 3), {8, 5}, {}, 4096},
      {"lost-peer-update", atomic("add", 5, 3, 0, peer), {8, 5}, {5, 5}, 1024},
      {"lost-peer-update", atomic("add", 5, 3, 0, host), {8, 5}, {}, 1024},
      {"repeated-update", atomic("add", 5, 3), {8, 5}, {11, 5}, 4096},
      {"returns-new-value", atomic("add", 5, 3), {8, 5}, {8, 8}},
      {"returns-new-value", atomic("add!", 5, 3), {8}},
      {"generic-returns-new-value", atomic("flat_add", 5, 3, 0, lds), {8, 5}, {8, 8}},
      {"generic-returns-new-value", atomic("flat_add", 5, 3), {8, 5}},
      {"generic-returns-new-value", atomic("ds_add_u32", 5, 3), {8, 5}},
      {"returns-new-upper-half",
       atomic("ds_add_u64", 5, upper + 3),
       {upper + 8, 5},
       {upper + 8, upper + 5}},
      {"narrow-host-atomics", atomic("add_x2!", 5, upper + 3, 0, host), {upper + 8}, {8}},
      {"narrow-host-atomics", atomic("add_x2!", 5, upper + 3), {upper + 8}},
      {"zero-operand-skipped", atomic("and!", 5, 0), {0}, {5}},

      {"swapped-signedness", atomic("smin_x2!", 5, minus_one), {minus_one}, {5}},
      {"swapped-signedness", atomic("ds_max_u32!", 5, 1U << 31), {1U << 31}, {5}},
      {"discarded-signedness", atomic("umax_x2!", 5, top), {top}, {5}},
      {"discarded-signedness", atomic("umax_x2", 5, top), {top, 5}},
      {"signed-lower-half", atomic("smax_x2!", 5, 1U << 31), {1U << 31}, {5}},
      {"signed-lower-half", atomic("smax_x2!", 5, 6), {6}},
      {"ignored-lower-half", atomic("umin_x2!", 5, 3), {3}, {5}},
      {"ignored-lower-half", atomic("umin_x2!", upper, 3), {3}},
      {"overflowing-comparison", atomic("smin_x2!", 5, top), {top}, {5}},
      {"overflowing-comparison", atomic("smin_x2!", 5, minus_one), {minus_one}},
      {"dropped-carry", atomic("add_x2!", upper - 1, 3), {upper + 2}, {2}},
      {"dropped-carry", atomic("add!", 5, 3), {8}},
      {"dropped-borrow", atomic("sub_x2!", upper, 1), {upper - 1}, {2 * upper - 1}},
      {"long-carry", atomic("add!", 0x1ffff, 1), {0x20000}, {0}},
      {"long-carry", atomic("add!", 0xffff, 1), {0x10000}},
      {"saturating-add", atomic("ds_add_u32!", 0x7ffffffe, 3), {0x80000001}, {0x7fffffff}},
      {"reversed-subtraction", atomic("ds_sub_u64!", 5, 4), {1}, {minus_one}},
      {"dropped-upper-half", atomic("flat_or_x2!", 4, upper + 1), {upper + 5}, {5}},
      {"or-as-xor", atomic("or!", 5, 3), {7}, {6}},
      {"or-as-xor", atomic("or", 5, 3), {7, 5}},
      {"increment-wraps-late", atomic("inc!", 5, 5), {0}, {6}},
      {"increment-past-limit", atomic("inc!", 6, 5), {0}, {7}},
      {"increment-past-limit", atomic("inc!", 5, 5), {0}},
      {"decrement-past-limit", atomic("dec!", 9, 5), {5}, {8}},
      {"decrement-wraps-short", atomic("ds_dec_u32!", 0, 5), {5}, {4}},
      {"signed-limit", atomic("inc!", 5, 1U << 31), {6}, {0}},
      {"signed-limit", atomic("dec!", 1U << 31, 5), {5}, {0x7fffffff}},

      {"compares-lower-half", atomic("cmpswap_x2!", 5, 7, upper + 5), {5}, {7}},
      {"compares-upper-half", atomic("ds_cmpst_b64!", 5, 7, 6), {5}, {7}},
      {"compares-without-sign", atomic("cmpswap_x2!", 5, 7, top + 5), {5}, {7}},
      {"compares-without-sign", atomic("cmpswap_x2!", 5, 7, top / 2 + 5), {5}},
      {"compares-as-floats", atomic("cmpswap!", 0, 7, f32(-0.0F)), {0}, {7}},
      {"compares-as-floats", atomic("cmpswap!", nan, 7, nan), {7}, {nan}},
      {"false-success", atomic("cmpswap", 5, 7, 6), {5, 5}, {5, 6}, 256},
      {"false-failure", atomic("cmpswap", 5, 7, 5), {7, 5}, {7, 7}, 256},
      {"discarded-compare-stores", atomic("cmpswap!", 5, 7, 6), {5}, {7}},
      {"swapped-compare-operands", atomic("ds_cmpst_b64!", 7, 7, 6), {7}, {6}},

      {"truncated-sum", atomic("add_f32!", f32(-1), f32(-0x1.8p-24F)), {f32(-1) + 1}, {f32(-1)}},
      {"truncated-sum", atomic("add_f32!", f32(1), f32(0x1p-25F)), {f32(1)}},
      {"ties-away", atomic("add_f64!", f64(1), f64(0x1p-53)), {f64(1)}, {f64(1) + 1}},
      {"ties-away", atomic("add_f64!", f64(1), f64(0x1p-54)), {f64(1)}},
      {"single-precision-operand", atomic("add_f64!", 0, f64(1) + 1), {f64(1) + 1}, {f64(1)}},
      {"flushed-double", atomic("add_f64!", 5, 3), {8}, {0}},
      {"flushed-double", atomic("ds_add_f32!", 5, 3), {8}},
      {"saturating-sum", atomic("add_f32!", largest, largest), {f32(INFINITY)}, {largest}},
      {"lost-negative-zero", atomic("add_f64!", top, top), {top}, {0}},
      {"ignored-nan", atomic("add_f32!", f32(1), nan), {nan}, {f32(1)}},
      {"nan-wins", atomic("ds_min_f32!", f32(1), nan), {f32(1)}, {nan}},
      {"floats-as-integers", atomic("min_f64!", f64(-1), f64(-2)), {f64(-2)}, {f64(-1)}},
      {"floats-as-integers", atomic("min_f64!", f64(1), f64(-2)), {f64(-2)}},
      {"quieting-exchange", atomic("swap_x2!", 5, signaling), {signaling}, {f64(NAN) + 1}},
      {"half-packed-add", atomic("pk_add_f16!", 0, 0x3c003c00), {0x3c003c00}, {0x3c00}},

      {"damaged-neighbour",
       atomic("add!", 0x1234 * upper, 3),
       {0x1234 * upper + 3},
       {0x1200 * upper + 3}},
      {"damaged-neighbour", atomic("add!", 5, 3), {8}},
      {"carry-into-neighbour", atomic("add!", upper - 1, 3), {2}, {upper + 2}},
  };
}

}  // namespace hipsim
