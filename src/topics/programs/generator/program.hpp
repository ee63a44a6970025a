// A program as data. All are race-free, so their right results are known.
#pragma once

#include <string>
#include <vector>

#include "cts/runner/outcome.hpp"
#include "cts/runner/parameters.hpp"
#include "flow.hpp"
#include "places.hpp"
#include "topics/programs/composed/choices.hpp"
#include "topics/programs/contexts/choices.hpp"
#include "topics/programs/hand_offs/choices.hpp"

namespace cts::programs {

// Values that have to stay in registers, or be spilled, all through the program.
struct PressureRow {
  Text name;
  unsigned weight;
  unsigned values;
  bool is_scalar = false;
  Text attribute = {};
  bool is_loaded = false;  // so that loads are in flight, or the values are scalar
};

// clang-format off
inline constexpr PressureRow pressures[] = {
    {"none",           24, 0},
    {"live",           2,  16},
    {"loads",          3,  4,   false, {}, true},
    {"vector-spills",  1,  44,  false, "__attribute__((amdgpu_num_vgpr(48))) "},
    {"scalar-spills",  1,  44,  true,  "__attribute__((amdgpu_num_sgpr(48))) ", true},
};
// clang-format on

enum class Kind : std::uint8_t { context, hand_off, composed };

struct Program {
  Kind kind = Kind::context;
  Choice<spaces> space;  // of the cells, the payload or the records in global memory
  Addressing addressing;
  Choice<rarely> has_calls;  // the atomics are in functions that are not inlined
  Choice<pressures> pressure;
  Flow flow = Flow::straight();  // a hand-off has none
  Context context;
  HandOff hand_off;
  Composed composed;

  bool operator==(const Program&) const = default;
};

// Choices that are not left to chance: keys of axes, and names of their rows. They hold on each
// edge that they fit.
using Pins = std::vector<std::pair<Text, Text>>;

// The same number gives the same program, but for the rows that a dialect lacks. Such a row is left
// out even if it is pinned.
Program draw(Kind kind, std::uint64_t number, const Dialect& dialect, const Pins& pins = {});
bool has_pins(Program program, const Pins& pins);

// Makes it valid, mostly by taking the plainest row in place of one that does not fit the others.
Program fitted(Program program, const Dialect& dialect);

// The axes of no part come first, and are the same for all programs of a kind.
std::vector<Axis> axes_of(Program& program);

// Adds every choice, outside the name. A key has a word for each part that has it.
Parameters with_choices(Parameters parameters, Program program);

// The choices that are not the plainest: "offset=7 edge2.poll=__hip_atomic_fetch_or".
std::string traits_of(Program program);

// A control is the same program with too little synchronization.
struct Variant {
  Program program;
  std::size_t index = 0;  // tells it from the others in its file
  bool is_control = false;

  [[nodiscard]] std::string prefix() const;
};

// Goes once at the top of a file.
std::string prelude(const Dialect& dialect);
std::string source_of(const Variant& variant, const Dialect& dialect, Scale scale);
Launch plan(const Variant& variant, Scale scale, Random& random);
// One right ending, in what judge() looks at.
Launch run_serially(const Program& program, Launch launch);
Outcome judge(const Program& program, const Launch& before, const Launch& after);

struct Code {
  std::string functions;
  std::string body;
};

// What each kind of program does for itself. The functions above add what the kinds share.
struct KindInfo {
  bool has_control;
  void (*add_axes)(Program&, Axes&);
  void (*grow)(Program&, Random&);  // its flow, once the axes of no part have been drawn
  void (*fit)(Program&, const Dialect&);
  std::vector<Program> (*smaller)(const Program&);  // by a statement or an edge
  void (*plan)(const Program&, Scale, Random&, Launch&);
  Code (*code)(const Variant&, const Dialect&, const Launch&);
  void (*run_serially)(const Program&, Launch&);
  Outcome (*judge)(const Program&, const Launch& before, const Launch& after);
};

const KindInfo& info(Kind kind);

// For the kinds that have a flow.
std::vector<Program> with_smaller_flows(const Program& program);

}  // namespace cts::programs
