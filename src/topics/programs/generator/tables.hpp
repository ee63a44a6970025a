// What programs are made of. A table's first row is its plainest, towards which programs shrink. A
// row's weight says how often it is drawn, and a `$word` in its code is filled in by its user.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "cts/catalog/fences.hpp"
#include "cts/catalog/numbers.hpp"

namespace cts::programs {

using Text = std::string_view;

template <class Value>
struct Row {
  Text name;
  unsigned weight;
  Value value;
};

// clang-format off
inline constexpr Row<bool> rarely[] = {{"no", 5, false}, {"yes", 1, true}};
inline constexpr Row<bool> mostly[] = {{"no", 1, false}, {"yes", 3, true}};
inline constexpr Row<bool> often[] = {{"no", 1, false}, {"yes", 1, true}};
// clang-format on

// ---- From the catalog

// The wrappers are never drawn, since their headers take as long to compile as fifty programs. A
// test of their own asks for each by name.
constexpr auto functions_that(bool (*fit)(const ApiInfo&), Api plainest, unsigned its_weight) {
  std::array<Row<Api>, api_count> rows{};
  for (std::size_t i = 0; i < api_count; ++i) {
    const ApiInfo& api = api_table[i];
    const bool is_drawn = api.is_builtin() && fit(api);
    rows[i] = {api.name, !is_drawn ? 0U : api.family == Family::builtin ? 4U : 1U, Api(i)};
  }
  std::swap(rows[0], rows[static_cast<std::size_t>(plainest)]);
  rows[0].weight = its_weight;
  return rows;
}

// A flag may have to be an unsigned int.
constexpr bool can_signal(const ApiInfo& api) {
  return api.types.contains(Type::u32) && api.operation != Operation::load;
}

// It has to look at a flag again and again.
constexpr bool can_poll(const ApiInfo& api) {
  const OperationInfo& what = info(api.operation);
  return api.types.contains(Type::u32) &&
         (api.operation == Operation::load || what.has_identity ||
          what.kind == OperationInfo::swap || what.kind == OperationInfo::min_max);
}

inline constexpr auto functions =
    functions_that([](const ApiInfo&) { return true; }, Api::api___hip_atomic_fetch_add, 12);
inline constexpr auto signals = functions_that(can_signal, Api::api___hip_atomic_store, 34);
inline constexpr auto polls = functions_that(can_poll, Api::api___hip_atomic_load, 40);

struct TypeRow {
  Text name;
  unsigned weight;
  Type value;  // whose arithmetic it has
  // If this is not empty, only the call has that type. The rest of the program has its bits.
  Text spelling = {};
  bool (*suits)(const ApiInfo&) = nullptr;  // if not every function that takes `value`

  [[nodiscard]] constexpr bool is_taken_by(const ApiInfo& api) const {
    if (!spelling.empty() && !api.is_builtin()) return false;
    return suits != nullptr ? api.family != Family::amdgcn && suits(api) : api.takes(value);
  }
  [[nodiscard]] constexpr Type carrier() const {
    if (spelling.empty()) return value;
    const unsigned bytes = info(value).bytes();
    return bytes == 1 ? Type::u8 : bytes == 2 ? Type::u16 : bytes == 4 ? Type::u32 : Type::u64;
  }
  [[nodiscard]] constexpr bool is_bool() const { return spelling == "bool"; }
  [[nodiscard]] constexpr bool is_pointer() const { return spelling.ends_with('*'); }
  // If not, most bit patterns are invalid, or no ordinary numbers.
  [[nodiscard]] constexpr bool takes_any_bits() const {
    return !is_bool() && !types::halves.contains(value);
  }
};

constexpr bool moves(const ApiInfo& api) { return !info(api.operation).computes(); }

constexpr bool moves_classes(const ApiInfo& api) { return moves(api) && api.takes(Type::f32); }

constexpr bool takes_pointers(const ApiInfo& api) {
  return moves(api) || info(api.operation).kind == OperationInfo::arithmetic;
}

constexpr bool keeps_truth(const ApiInfo& api) {
  return moves(api) || (info(api.operation).kind == OperationInfo::bitwise &&
                        api.operation != Operation::bit_nand);
}

// What the catalog's types lack, or have only from HIP's headers.
// clang-format off
inline constexpr TypeRow other_types[] = {
    {"_Float16",       1, Type::f16,    "_Float16"},
    {"__bf16",         1, Type::bf16,   "__bf16"},
    {"half2",          1, Type::f16x2,  "f16x2"},
    {"bfloat162",      1, Type::bf16x2, "bf16x2"},
    {"bool",           1, Type::u8,     "bool",         keeps_truth},
    {"enum",           1, Type::i16,    "Enum",         [](const ApiInfo&) { return true; }},
    {"pointer",        1, Type::u64,    "int*",         takes_pointers},
    {"2-byte-struct",  1, Type::u16,    "Pair<u8>",     moves_classes},
    {"4-byte-struct",  1, Type::u32,    "Pair<u16>",    moves_classes},
    {"8-byte-struct",  1, Type::u64,    "Pair<u32>",    moves_classes},
};
// clang-format on

constexpr auto types_with(unsigned weight_of_plainest, bool is_of_flags) {
  std::array<TypeRow, static_cast<std::size_t>(Type::f16) + std::size(other_types)> rows{};
  std::size_t count = 0;
  for (; Type(count) != Type::f16; ++count) {
    rows[count] = {type_table[count].name, types::numbers.contains(Type(count)) ? 3U : 2U,
                   Type(count)};
  }
  for (TypeRow row : other_types) {
    if (is_of_flags && (!row.takes_any_bits() || row.is_pointer())) row.weight = 0;
    rows[count++] = row;
  }
  std::swap(rows[0], rows[static_cast<std::size_t>(Type::u32)]);
  rows[0].weight = weight_of_plainest;
  return rows;
}

inline constexpr auto cell_types = types_with(5, false);
inline constexpr auto flag_types = types_with(90, true);

// With none, the atomic itself has the order.
inline constexpr auto fences = [] {
  std::array<Row<const FenceInfo*>, 1 + std::size(fence_table) + std::size(gnu_fence_table)> rows{};
  std::size_t count = 0;
  rows[count++] = {"none", 8, nullptr};
  const auto add = [&](const FenceInfo& row) {
    const bool is_drawn = row.takes_order() && row.scope.value_or(Scope::system) == Scope::system;
    rows[count++] = {row.name, !is_drawn ? 0U : row.fence == Fence::amdgcn ? 6U : 1U, &row};
  };
  std::ranges::for_each(fence_table, add);
  std::ranges::for_each(gnu_fence_table, add);
  return rows;
}();

// clang-format off

// ---- Addresses

// Which memory a cell is in.
enum class Reach { global, shared, shared_if_odd };

struct SpaceRow {
  Text name;
  unsigned weight;
  Reach reach;
  Text code;  // {ARRAY} is the cell's address in that array. `zero` is an argument of the kernel.
  bool is_variable = false;
  Text mode = {};
};

// As a library has it. A context makes its call in each $arm.
inline constexpr Text dispatch =
    "$mode == 0 ? $arm({$global}) : $mode == 1 ? $arm({$shared}) : $arm($mode == 3 ? {$shared} : {$global})";

inline constexpr SpaceRow spaces[] = {
    {"argument",            7, Reach::global,        "{$global}"},
    {"variable",            8, Reach::global,        "{$global}", true},
    {"shared",              7, Reach::shared,        "{$shared}"},
    {"generic-global",      2, Reach::global,        "{hidden($global, zero)}"},
    {"generic-shared",      2, Reach::shared,        "{hidden($shared, zero)}"},
    {"chosen-array-global", 1, Reach::global,        "{(zero != 0 ? $shared : $global)}"},
    {"chosen-array-shared", 2, Reach::shared,        "{(zero == 0 ? $shared : $global)}"},
    {"chosen-array-mixed",  1, Reach::shared_if_odd, "{($slot & 1 ? $shared : $global)}"},
    {"chosen-cell-global",  1, Reach::global,        "zero != 0 ? {$shared} : {$global}"},
    {"chosen-cell-shared",  2, Reach::shared,        "zero == 0 ? {$shared} : {$global}"},
    {"chosen-cell-mixed",   1, Reach::shared_if_odd, "$slot & 1 ? {$shared} : {$global}"},
    {"dispatched-global",   1, Reach::global,        dispatch, false, "zero + 2"},
    {"dispatched-shared",   1, Reach::shared,        dispatch, false, "zero + 1"},
    {"dispatched-mixed",    1, Reach::shared_if_odd, dispatch, false, "($slot & 3)"},
};

inline constexpr int slots_per_array = 96;

// It leads to element `stride * index + shift`.
struct FormRow {
  Text name;
  unsigned weight;
  int stride;
  int shift;
  Text code;
};

inline constexpr FormRow forms[] = {
    {"subscript", 6, 1,  0,  "&$array[$index]"},
    {"after",     1, 1,  5,  "&$array[$index] + 5"},
    {"before",    1, 1,  5,  "&$array[$index + 8] - 3"},
    {"backwards", 1, -1, 96, "$array + 96 - ($index)"},
    {"member",    2, 3,  1,  "&((Record<$type>*)$array)[$index].cell"},
    {"bytes",     1, 1,  0,  "($type*)((char*)$array + ($index) * sizeof($type))"},
};

// A constant that is added to an index, and taken off again at run time. The compiler may move it
// into an instruction's offset, whose limits these straddle.
inline constexpr Row<int> offsets[] = {
    {"0", 10, 0},      {"1", 2, 1},         {"7", 1, 7},         {"255", 1, 255},
    {"512", 1, 512},   {"1023", 1, 1023},   {"4096", 1, 4096},   {"70000", 1, 70000},
    {"-1", 1, -1},     {"-300", 1, -300},   {"-1025", 1, -1025}, {"-3000000", 1, -3000000},
};

inline constexpr Row<Text> index_types[] = {
    {"int", 3, "int"}, {"unsigned", 1, "u32"}, {"long", 1, "i64"},
};

// ---- Surroundings

// Values that have to stay in registers, or be spilled, all through the program.
struct PressureRow {
  Text name;
  unsigned weight;
  unsigned values;
  bool is_scalar = false;
  Text attribute = {};
  bool is_loaded = false;  // so that loads are in flight
};

inline constexpr PressureRow pressures[] = {
    {"none",           24, 0},
    {"live",           2,  16},
    {"loads",          3,  4,   false, {}, true},
    {"vector-spills",  1,  44,  false, "__attribute__((amdgpu_num_vgpr(48))) "},
    {"scalar-spills",  1,  44,  true,  "__attribute__((amdgpu_num_sgpr(48))) "},
};

// ---- Contexts

inline constexpr Row<Order> orders[] = {
    {"relaxed", 6, Order::relaxed}, {"acquire", 1, Order::acquire}, {"release", 1, Order::release},
    {"acq_rel", 1, Order::acq_rel}, {"seq_cst", 1, Order::seq_cst},
};

inline constexpr Row<Scope> scopes[] = {
    {"agent", 4, Scope::agent},         {"workgroup", 2, Scope::workgroup},
    {"system", 2, Scope::system},       {"wavefront", 1, Scope::wavefront},
    {"singlethread", 1, Scope::singlethread},
};

// What the compiler cannot know of a call.
enum class Late { nothing, order, scope };

inline constexpr Row<Late> bindings[] = {
    {"nothing", 18, Late::nothing}, {"order", 1, Late::order}, {"scope", 1, Late::scope},
};

// What one thread knows as it makes one call.
struct Step {
  Format format;
  Operation operation;
  unsigned thread;
  unsigned count;  // random, from 0 to 3
  unsigned trip;   // which of its calls this is, from 0 to 3
  Bits own;        // random
  Bits common;     // random, and an argument of the kernel

  [[nodiscard]] Bits number(long long value) const {
    return format.is_float() ? from_double(format, static_cast<double>(value))
                             : static_cast<Bits>(value) & format.mask();
  }
  [[nodiscard]] Bits identity() const;
};

// Which cell a thread works on.
struct SharingRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned (*slot)(unsigned thread);
};

inline constexpr SharingRow sharings[] = {
    {"none",       6, "thread",      [](unsigned thread) { return thread; }},
    {"all",        4, "0",           [](unsigned) { return 0U; }},
    {"all-hidden", 3, "(zero + 3)",  [](unsigned) { return 3U; }},
    {"by-lane",    2, "(thread % 4)",  [](unsigned thread) { return thread % 4; }},
    {"by-wave",    1, "(thread / 64)", [](unsigned thread) { return thread / 64; }},
};

struct OperandRow {
  Text name;
  unsigned weight;
  bool varies;  // from call to call
  Text code;
  Bits (*value)(const Step&);

  // If not, the program works it out, in the cell's own type.
  [[nodiscard]] bool is_given() const { return code == "common" || code == "own"; }
};

inline constexpr OperandRow operands[] = {
    {"argument",  4, false, "common",     [](const Step& s) { return s.common; }},
    {"one",       2, false, "T(1)",       [](const Step& s) { return s.number(1); }},
    {"minus-one", 1, false, "T(-1)",      [](const Step& s) { return s.number(-1); }},
    {"literal",   1, false, "T(-1234)",   [](const Step& s) { return s.number(-1234); }},
    {"identity",  2, false, "$identity",  [](const Step& s) { return s.identity(); }},
    {"loaded",    8, true,  "own",        [](const Step& s) { return s.own; }},
    {"thread",    2, true,  "T(thread - 40)", [](const Step& s) { return s.number(s.thread - 40LL); }},
    {"trip",      2, true,  "T(trip + 1)", [](const Step& s) { return s.number(s.trip + 1LL); }},
    {"truth",     1, true,  "T(count > 1)", [](const Step& s) { return s.number(s.count > 1); }},
    {"selected",  1, true,  "count & 1 ? common : T(7)",
     [](const Step& s) { return (s.count & 1) != 0 ? s.common : s.number(7); }},
};

// What becomes of a call's `result`, whose bits are `bits`.
struct UseRow {
  Text name;
  unsigned weight;
  bool keeps_bits;
  Text code;
  Bits (*value)(Format, Bits bits, Bits operand);
};

inline constexpr UseRow uses[] = {
    {"whole",    6, true,  "bits", [](Format, Bits bits, Bits) { return bits; }},
    {"widened",  3, true,  "i64(u64(bits) << (64 - 8 * sizeof bits)) >> (64 - 8 * sizeof bits)",
     [](Format f, Bits bits, Bits) { return (bits & f.top_bit()) != 0 ? bits | ~f.mask() : bits; }},
    {"dropped",  4, false, "1", [](Format, Bits, Bits) { return Bits{1}; }},
    {"narrowed", 1, false, "(signed char)bits",
     [](Format, Bits bits, Bits) { return ((bits & 0xff) ^ 0x80) - 0x80; }},
    {"both-extensions", 1, false, "u64(u32((short)bits)) << 32 | u16(bits)",
     [](Format, Bits bits, Bits) { return (((bits & 0xffff) ^ 0x8000) - 0x8000) << 32 | (bits & 0xffff); }},
    {"to-int",   1, false, "u32(int(result))",
     [](Format f, Bits bits, Bits) {
       const bool is_negative = f.kind == Format::Kind::signed_integer && (bits & f.top_bit()) != 0;
       if (f.is_float()) bits = static_cast<Bits>(static_cast<long long>(to_double(f, bits)));
       return (is_negative ? bits | ~f.mask() : bits) & 0xffffffff;
     }},
    {"packed",   1, false, "u32(bits) << 16 | u16(zero + 5)",
     [](Format, Bits bits, Bits) { return (bits & 0xffff) << 16 | 5; }},
    {"upper",    1, false, "bits >> 4 * sizeof bits",
     [](Format f, Bits bits, Bits) { return bits >> f.width / 2; }},
    {"less",     1, false, "result < operand",
     [](Format f, Bits bits, Bits operand) { return Bits{rank_of(f, bits) < rank_of(f, operand)}; }},
    {"equal",    1, false, "result == operand",
     [](Format, Bits bits, Bits operand) { return Bits{bits == operand}; }},
    {"one-bit",  1, false, "(bits & 1) != 0", [](Format, Bits bits, Bits) { return bits & 1; }},
};

// The control flow around the calls. `trips` has a bit for each that a thread makes.
struct FlowRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned (*trips)(unsigned thread, unsigned count);
};

inline constexpr FlowRow flows[] = {
    {"straight",   4, "step(0);",          [](unsigned, unsigned) { return 1U; }},
    {"twice",      2, "step(0);\n  step(1);", [](unsigned, unsigned) { return 3U; }},
    {"branch",     3, "if (count & 1) step(0);", [](unsigned, unsigned count) { return count & 1; }},
    {"one-thread", 1, "if (thread == 37) step(0);",
     [](unsigned thread, unsigned) { return thread == 37 ? 1U : 0U; }},
    {"upper-lanes", 1, "if (thread & 48) step(0);",
     [](unsigned thread, unsigned) { return (thread & 48) != 0 ? 1U : 0U; }},
    {"both-arms",  2, "if (count & 1) step(0); else step(1);",
     [](unsigned, unsigned count) { return 2 - (count & 1); }},
    {"switch",     1, "switch (count) { case 0: step(0); case 1: step(1); break; case 3: step(2); }",
     [](unsigned, unsigned count) { return std::array{3U, 2U, 0U, 4U}[count]; }},
    {"uniform-switch", 1,
     "if (count != 0) switch (zero + 2) { case 0: step(1); break; case 1: step(2); case 3: step(3); break; default: step(0); }",
     [](unsigned, unsigned count) { return count != 0 ? 1U : 0U; }},
    {"early-exit", 2, "step(0);\n  if (count < 2) return;\n  step(1);",
     [](unsigned, unsigned count) { return count < 2 ? 1U : 3U; }},
    {"loop",       2, "for (int i = 0; i < zero + 3; ++i) step(i);",
     [](unsigned, unsigned) { return 7U; }},
    {"divergent-loop", 2, "for (int i = 0; i < count; ++i) step(i);",
     [](unsigned, unsigned count) { return (1U << count) - 1; }},
    {"loop-with-jumps", 1,
     "for (int i = 0; i < zero + 4; ++i) { if (i == count) continue; step(i); if (i > count) break; }",
     [](unsigned, unsigned count) { return ((4U << count) - 1) & ~(1U << count) & 15; }},
    {"after-loop", 2, "int i = -1;\n  do { ++i; asm volatile(\"\"); } while (i < count);\n  step(i);",
     [](unsigned, unsigned count) { return 1U << count; }},
};

// Plain accesses to a thread's own cell.
struct AroundRow {
  Text name;
  unsigned weight;
  bool stores_before;
  bool loads_after;
};

inline constexpr AroundRow arounds[] = {
    {"nothing", 3, false, false}, {"store", 1, true, false}, {"load", 1, false, true},
    {"store-and-load", 1, true, true},
};

// ---- Hand-offs

inline constexpr Row<unsigned> lengths[] = {{"1", 5, 1}, {"2", 4, 2}, {"3", 1, 3}};

// A party is 64 threads.
enum class Lanes {
  each,       // every thread has its own flag and payload
  leader,     // only the first thread takes part, so all addresses are uniform
  broadcast,  // it writes and signals, and all wait and read
  counted,    // all add to one flag, and then read what another lane wrote
};

inline constexpr Row<Lanes> lane_uses[] = {
    {"each", 4, Lanes::each},           {"leader", 3, Lanes::leader},
    {"broadcast", 2, Lanes::broadcast}, {"counted", 1, Lanes::counted},
};

enum class Traffic {
  passed,       // the first party writes, and the last reads
  updated,      // each reads and then writes
  overwritten,  // the first reads, and must not see what the last writes
};

inline constexpr Row<Traffic> traffics[] = {
    {"passed", 4, Traffic::passed}, {"updated", 2, Traffic::updated},
    {"overwritten", 1, Traffic::overwritten},
};

struct PayloadRow {
  Text name;
  unsigned weight;
  Text type;
  unsigned bytes;
};

inline constexpr PayloadRow payloads[] = {
    {"4-bytes", 6, "u32", 4}, {"1-byte", 1, "u8", 1},       {"2-bytes", 1, "u16", 2},
    {"8-bytes", 2, "u64", 8}, {"16-bytes", 1, "u32x4", 16}, {"32-bytes", 1, "u32x8", 32},
};

// The builtins for these know one address space and one width.
enum class Path { any, buffer, load_to_shared };

// How `value` gets to the payload at `at`, or comes from there.
struct MoveRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned least_bytes = 1;
  unsigned most_bytes = 32;
  Path path = Path::any;
};

inline constexpr MoveRow writers[] = {
    {"plain",       8, "*at = value"},
    {"volatile",    1, "*(volatile P*)at = value"},
    {"nontemporal", 1, "__builtin_nontemporal_store(value, at)"},
    {"atomic",      1, "__hip_atomic_store(at, value, __ATOMIC_RELAXED, WORKGROUP)", 1, 8},
    {"exchange",    1, "__hip_atomic_exchange(at, value, __ATOMIC_RELAXED, AGENT)", 4, 8},
    {"buffer",      2, "__builtin_amdgcn_raw_buffer_store_b32(value, IN_BUFFER(payloads, at), 0, 0)",
     4, 4, Path::buffer},
    {"load-to-shared", 9, "LOAD_TO_SHARED(&staged[64 * $party + lane], at - lane)",
     4, 4, Path::load_to_shared},
};

inline constexpr MoveRow readers[] = {
    {"plain",       8, "*at"},
    {"volatile",    1, "*(volatile P*)at"},
    {"nontemporal", 1, "__builtin_nontemporal_load(at)"},
    {"atomic",      1, "__hip_atomic_load(at, __ATOMIC_RELAXED, WORKGROUP)", 1, 8},
    {"add-zero",    1, "__hip_atomic_fetch_add(at, P(zero), __ATOMIC_RELAXED, AGENT)", 4, 8},
    {"buffer",      2, "__builtin_amdgcn_raw_buffer_load_b32(IN_BUFFER(payloads, at), 0, 0)",
     4, 4, Path::buffer},
};

// Where an edge leads: to a new block, to other waves of this block, or to the party before.
enum class Distance { block, wave, back };

inline constexpr Row<Distance> distances[] = {
    {"block", 4, Distance::block}, {"wave", 5, Distance::wave}, {"back", 2, Distance::back},
};

struct MeansRow {
  Text name;
  unsigned weight;
  Text barrier = {};           // without one, the edge is a flag
  bool all_have_fences = false;  // and not only the two parties
};

inline constexpr MeansRow means[] = {
    {"flag",          10},
    {"barrier",       2, "BARRIER();"},
    {"syncthreads",   2, "BARRIER();", true},
    {"split-barrier", 1, "__builtin_amdgcn_s_barrier_signal(-1); __builtin_amdgcn_s_barrier_wait(-1);"},
};

// The narrowest scope that includes both ends is widened to this.
inline constexpr Row<Scope> least_scopes[] = {
    {"narrowest", 4, Scope::workgroup}, {"agent", 1, Scope::agent}, {"system", 1, Scope::system},
};

// Relaxed stands for release at one end of an edge, and for acquire at the other.
inline constexpr Row<Order> strengths[] = {
    {"least", 4, Order::relaxed}, {"acq_rel", 1, Order::acq_rel}, {"seq_cst", 1, Order::seq_cst},
};

// Each sets `met`, after at most `left` looks. A builtin gets its pointer from a variable: from a
// cast of `char*`, clang would take it to be misaligned.
inline constexpr Row<Text> waits[] = {
    {"loop",        4, "while (!(met = $look) && --left) {} $fence"},
    {"sleeping",    1, "while (!(met = $look) && --left) SLEEP(); $fence"},
    {"fenced-loop", 1, "do { met = $look; $fence } while (!met && --left);"},
    {"peek-first",  1, "auto* peeked = $flag; while (!($peek) && --left) {} met = $look; $fence"},
};

// Fences that add nothing to the $order beside them, and must take nothing away. $elsewhere is
// masked for the other memory, and $opposite acquires where that releases, and the reverse.
inline constexpr Row<Text> extras[] = {
    {"none",            12, "$order"},
    {"elsewhere-before", 1, "$elsewhere $order"},
    {"elsewhere-after", 1, "$order $elsewhere"},
    {"opposites",       1, "$opposite $order $opposite"},
    {"narrower-before", 1, "__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, \"wavefront\"); $order"},
    {"narrower-after",  1, "$order __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, \"wavefront\");"},
    {"signal-fences",   1,
     "__atomic_signal_fence(__ATOMIC_SEQ_CST); $order __atomic_signal_fence(__ATOMIC_SEQ_CST);"},
};

// clang-format on

}  // namespace cts::programs
