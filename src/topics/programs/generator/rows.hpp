// Programs are made of choices from tables. A table's first row is its plainest, towards which
// programs shrink. A row's weight says how often it is drawn, and a `$word` in its code is filled
// in by its user.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cts/random.hpp"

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

template <const auto& table>
struct Choice {
  std::uint8_t row = 0;

  const auto* operator->() const { return &table[row]; }
  [[nodiscard]] bool is_plainest() const { return row == 0; }
  bool operator==(const Choice&) const = default;

  // The row has to exist.
  void set(Text name) { row = find(name); }
  void draw(Random& random) { row = row_for(random.next()); }

  static std::uint8_t find(Text name) {
    std::uint8_t found = 0;
    while (table[found].name != name) ++found;
    return found;
  }

  static std::uint8_t row_for(std::uint64_t dice) {
    unsigned total = 0;
    for (const auto& each : table) total += each.weight;
    std::uint8_t found = 0;
    for (dice %= total; dice >= table[found].weight; ++found) dice -= table[found].weight;
    return found;
  }
};

// One of a program's choices, whatever its table.
struct Axis {
  Text key;
  unsigned part;  // which edge, statement or action has it, counted from 1; zero if none has
  std::uint8_t* row;
  Text name;  // of that row
  std::uint8_t (*row_for)(std::uint64_t dice);
  std::uint8_t (*find)(Text name);
};

struct Axes {
  std::vector<Axis> all;
  unsigned part = 0;

  template <const auto& table>
  Axes& add(Text key, Choice<table>& choice) {
    all.push_back({key, part, &choice.row, choice->name, choice.row_for, choice.find});
    return *this;
  }
};

}  // namespace cts::programs
