// A context is one function, called inside arithmetic and control flow.
#pragma once

#include "topics/programs/generator/calls.hpp"

namespace cts::programs {

// clang-format off

// What one thread knows as it makes one call.
struct Step {
  Format format;
  Operation operation;
  unsigned thread = 0;
  unsigned count = 0;  // random, from 0 to 3
  unsigned trip = 0;   // which of its calls this is
  Bits own = 0;        // random
  Bits common = 0;     // random, and an argument of the kernel

  [[nodiscard]] Bits number(long long value) const { return number_in(format, value); }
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
    {"zero",      1, false, "T(0)",       [](const Step& s) { return s.number(0); }},
    {"minus-one", 1, false, "T(-1)",      [](const Step& s) { return s.number(-1); }},
    {"literal",   1, false, "T(-1234)",   [](const Step& s) { return s.number(-1234); }},
    {"identity",  2, false, "$identity",  [](const Step& s) { return identity_of(s.operation, s.format); }},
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

// clang-format on

struct Context {
  Choice<functions> function;
  Choice<cell_types> type;
  Choice<orders> order;
  Choice<scopes> scope;
  Choice<bindings> late;
  Choice<rarely> is_volatile;
  Choice<sharings> sharing;
  Choice<operands> operand;
  Choice<conversions> conversion;
  Choice<uses> use;
  Choice<arounds> around;

  bool operator==(const Context&) const = default;
};

}  // namespace cts::programs
