// Where a program's cells are, and how it forms their addresses.
#pragma once

#include <string>

#include "dialect.hpp"
#include "launch.hpp"

namespace cts::programs {

// clang-format off

// Which memory a cell is in.
enum class Reach { global, shared, shared_if_odd };

struct SpaceRow {
  Text name;
  unsigned weight;
  Reach reach;
  Text code;  // {ARRAY} is the cell's address in that array. `zero` is an argument of the kernel.
  bool is_variable = false;
  Text mode = {};

  // The atomic itself turns the address into a fat pointer.
  [[nodiscard]] bool is_buffer() const { return name == "buffer"; }
};

// As a library has it. A context makes its call in each $arm.
inline constexpr Text dispatch =
    "$mode == 0 ? $arm({$global}) : $mode == 1 ? $arm({$shared}) : $arm($mode == 3 ? {$shared} : {$global})";

inline constexpr SpaceRow spaces[] = {
    {"argument",            7, Reach::global,        "{$global}"},
    {"variable",            8, Reach::global,        "{$global}", true},
    {"shared",              7, Reach::shared,        "{$shared}"},
    {"buffer",              2, Reach::global,        "{$global}"},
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

// clang-format on

// How a program forms all its addresses.
struct Addressing {
  Choice<forms> form;
  Choice<offsets> offset;
  Choice<index_types> index;

  bool operator==(const Addressing&) const = default;
};

void fit_space(Choice<spaces>& space, bool is_within_block, const Dialect& dialect);

// An array of cells, payloads or flags for each instance, in global or shared memory or both.
struct Place {
  std::string name;
  Text type;
  unsigned element_bytes;
  const SpaceRow& space;
  Addressing addressing;

  [[nodiscard]] unsigned elements() const;
  [[nodiscard]] bool reaches_shared() const { return space.reach != Reach::global; }

  // Shared memory starts as a copy of an array in global memory.
  void add_arrays(Launch& launch, unsigned instances, Bits fill) const;
  [[nodiscard]] std::string array_with(unsigned slot, const Launch& launch) const;
  [[nodiscard]] std::size_t element_of(unsigned instance, unsigned slot) const;

  // These use the variables `instance`, `thread`, `zero` and `back`.
  [[nodiscard]] std::string declarations(const Launch& launch) const;
  [[nodiscard]] std::string copy_back(const Launch& launch) const;
  [[nodiscard]] std::string address(Text slot, Text arm = {}) const;
};

}  // namespace cts::programs
