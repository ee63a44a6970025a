// Control flow, composed at random: a tree of loops, branches and calls. What its leaves do is up
// to the kind of program.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>

#include "cts/words.hpp"
#include "rows.hpp"

namespace cts::programs {

// What control flow can depend on. The kernel has a variable for each.
struct Viewpoint {
  unsigned lane;
  unsigned team;      // which 64 of the block's threads
  unsigned block;     // among those that work together
  unsigned count;     // from 0 to 3, and different in each lane
  unsigned trip = 0;  // of the innermost loop
};

// Of the lane, selectors see only bits 0 and 5, and whether it is the first or its partner,
// `lane ^ 33`. So these lanes, which hold their own partners, stand for all 64.
inline constexpr unsigned partner_bits = 33;
inline constexpr unsigned typical_lanes[] = {0, 1, 2, 32, 33, 35};

// A number from 0 to 3, which decides a branch or the trips of a loop.
struct SelectorRow {
  Text name;
  unsigned weight;
  Text code;
  unsigned (*value)(const Viewpoint&);

  // Whether the compiler has to assume that it differs between the lanes of a wave.
  [[nodiscard]] bool is_divergent() const {
    return contains(code, "lane") || contains(code, "team") || contains(code, "count");
  }
};

enum class Form {
  leaf,
  choice,
  cases,  // a choice that `break` leaves
  loop,
  after_loop,  // its body sees the last trip of a loop that is over
  call,
  weaker_twins,    // its body twice, and the copy that never runs has weaker atomics
  stronger_twins,  // the copy has stronger ones, and some threads run it
  next_trip,
  leave_loop,
  leave_function,
};

struct ConstructRow {
  Text name;
  unsigned weight;
  Form form;
  unsigned arms;  // $0, $1 and so on
  // For each value of the selector, a bit for each time that a thread enters the construct's body.
  // Its position is the arm, or a loop's trip.
  std::array<std::uint8_t, 4> passes;
  Text code;
};

// clang-format off
inline constexpr SelectorRow selectors[] = {
    {"uniform",     9, "(zero + 2)",   [](const Viewpoint&) { return 2U; }},
    {"uniform-1",   2, "(zero + 1)",   [](const Viewpoint&) { return 1U; }},
    {"uniform-0",   2, "zero",         [](const Viewpoint&) { return 0U; }},
    {"trip",        2, "trip",         [](const Viewpoint& at) { return at.trip; }},
    {"odd-trip",    1, "(trip & 1)",   [](const Viewpoint& at) { return at.trip & 1; }},
    {"first-trip",  1, "(trip == 0)",  [](const Viewpoint& at) { return unsigned{at.trip == 0}; }},
    {"team",        2, "team",         [](const Viewpoint& at) { return at.team; }},
    {"first-block", 2, "(block == 0)", [](const Viewpoint& at) { return unsigned{at.block == 0}; }},
    {"count",       4, "count",        [](const Viewpoint& at) { return at.count; }},
    {"odd-count",   3, "(count & 1)",  [](const Viewpoint& at) { return at.count & 1; }},
    {"upper-lanes", 1, "(lane >> 5)",  [](const Viewpoint& at) { return at.lane >> 5; }},
    {"one-lane",    1, "(lane == 33)", [](const Viewpoint& at) { return unsigned{at.lane == 33}; }},
    {"leader",      2, "(lane == 0)",  [](const Viewpoint& at) { return unsigned{at.lane == 0}; }},
};

inline constexpr ConstructRow constructs[] = {
    {"straight",       0, Form::leaf,   0, {}, {}},
    {"branch",         6, Form::choice, 1, {0, 1, 1, 1}, "if ($selector) {\n$0}"},
    {"both-arms",      8, Form::choice, 2, {2, 1, 1, 1}, "if ($selector) {\n$0} else {\n$1}"},
    {"switch",         3, Form::cases,  4, {3, 2, 8, 4},
     "switch (int($selector)) {\ncase 0:\n$0case 1:\n$1  break;\ncase 3:\n$2  break;\ndefault:\n$3  break;\n}"},
    {"loop",           6, Form::loop,   1, {1, 3, 7, 15},
     "#pragma nounroll\nfor (int trips = $selector + 1, trip = 0; trip < trips; ++trip) {\n$0}"},
    {"skippable-loop", 4, Form::loop,   1, {0, 1, 3, 7},
     "for (int trips = $selector, trip = 0; trip < trips; ++trip) {\n$0}"},
    {"do-loop",        3, Form::loop,   1, {1, 3, 7, 15},
     "{\nint last = $selector, trip = 0;\ndo {\n$0} while (trip++ < last);\n}"},
    {"counted-loop",   2, Form::loop,   1, {15, 15, 15, 15},
     "#pragma nounroll\nfor (int trip = 0; trip < 4; ++trip) {\n$0}"},
    {"unrolled-loop",  1, Form::loop,   1, {3, 3, 3, 3}, "for (int trip = 0; trip < 2; ++trip) {\n$0}"},
    {"after-loop",     2, Form::after_loop, 1, {1, 2, 4, 8},
     "{\nint last = $selector, trip = -1;\ndo { ++trip; asm volatile(\"\"); } while (trip < last);\n$0}"},
    {"continue",       2, Form::next_trip,      0, {0, 1, 1, 1}, "if ($selector) continue;"},
    {"break",          2, Form::leave_loop,     0, {0, 1, 1, 1}, "if ($selector) break;"},
    {"early-exit",     3, Form::leave_function, 0, {0, 1, 1, 1}, "if ($selector) $return;"},
    {"call",           3, Form::call,   1, {1, 1, 1, 1},
     "my = []($parameters) NOINLINE {\n$0  $return;\n}($arguments);"},
    {"call-twice",     1, Form::call,   1, {3, 3, 3, 3},
     "{\nconst auto twice = []($parameters) NOINLINE {\n$0  $return;\n};\nmy = twice($arguments);\nmy = twice($arguments);\n}"},
    {"closure-call",   1, Form::call,   1, {1, 1, 1, 1}, "my = [&]() NOINLINE {\n$0  $return;\n}();"},
    {"inlined",        1, Form::call,   1, {1, 1, 1, 1}, "my = [&]() INLINE {\n$0  $return;\n}();"},
    {"twins",          2, Form::weaker_twins,   1, {1, 1, 1, 1}, "if (zero == 0) {\n$0} else {\n$twin}"},
    {"swapped-twins",  2, Form::weaker_twins,   1, {1, 1, 1, 1}, "if (zero != 0) {\n$twin} else {\n$0}"},
    {"twins-apart",    3, Form::weaker_twins,   1, {1, 1, 1, 1},
     "if (zero == 1) {\n$twin}\nif (zero == 0) {\n$0}"},
    {"stronger-twins", 2, Form::stronger_twins, 1, {1, 2, 2, 2}, "if ($selector) {\n$twin} else {\n$0}"},
};

// What sets the atomics of a twin apart.
enum class Difference { order, scope };

inline constexpr Row<Difference> differences[] = {
    {"order", 2, Difference::order}, {"scope", 1, Difference::scope},
};
// clang-format on

struct Statement {
  Choice<constructs> construct;
  Choice<selectors> selector;
  Choice<differences> difference;
  std::uint8_t depth = 0;
  std::uint8_t arm = 0;   // of the construct around it
  std::uint8_t leaf = 0;  // which one it is, if it is one

  [[nodiscard]] bool is_leaf() const { return construct.is_plainest(); }
  bool operator==(const Statement&) const = default;
};

// One thread's arrival at a leaf.
struct Visit {
  std::uint8_t statement;
  std::uint8_t trip;
  std::uint32_t path;  // the same for threads that came through the same arms and trips
};

// How control gets from one leaf to the next.
enum class Passage { straight, next_trip, out_of_body, into_body };

// How the atomics of a leaf differ from the leaf's own, in a twin: by -1, 0 or 1.
struct Twist {
  int order = 0;
  int scope = 0;
};

// The statements in the order of the source, each construct before its body. It has no pointers,
// since a program goes to the launcher as its bytes.
class Flow {
 public:
  static constexpr std::size_t most_statements = 40;

  // One leaf, and nothing around it.
  static Flow straight();

  [[nodiscard]] std::span<const Statement> statements() const { return {all_.data(), size_}; }
  [[nodiscard]] std::span<Statement> statements() { return {all_.data(), size_}; }
  [[nodiscard]] bool has(Text construct) const;
  // Whether any function is not inlined.
  [[nodiscard]] bool has_calls() const;
  bool operator==(const Flow&) const = default;

  // Each gives the new statement's place, or `most_statements` if there is no room.
  std::size_t append(const Statement& statement) { return insert_at(size_, statement); }
  std::size_t insert_anywhere(Statement statement, Random& random);
  std::size_t insert_into(std::size_t construct, Statement statement, Random& random);
  // Into the same body, or now and then into one further out.
  std::size_t insert_near(std::size_t sibling, Statement statement, Random& random);
  std::size_t insert_beside(std::size_t sibling, Statement statement, bool is_after);
  // Makes a few neighbouring statements the body of a new construct.
  void wrap_some(Statement construct, Random& random);

  void erase(std::size_t place);   // with its body
  void unwrap(std::size_t place);  // and keep its body
  // Erases constructs with no leaf, and jumps with nowhere to go.
  void tidy(bool may_leave_kernel);

  // Each lacks one statement, or one construct around its body.
  [[nodiscard]] std::vector<Flow> smaller() const;
  // The choices of the constructs. Their parts are counted on from `axes.part`.
  void add_axes(Axes& axes);

  [[nodiscard]] std::vector<Visit> visits(Viewpoint viewpoint) const;
  [[nodiscard]] Passage passage(const Visit& one, const Visit& next) const;

  // The caller fills in $parameters, $arguments and $return.
  using LeafWriter = std::function<std::string(unsigned leaf, Twist twist)>;
  [[nodiscard]] std::string source(const LeafWriter& writer) const;

  // Past the statement's body.
  [[nodiscard]] std::size_t end_of(std::size_t place) const;

 private:
  std::size_t insert_at(std::size_t place, const Statement& statement);
  // `most_statements` if there is none.
  [[nodiscard]] std::size_t construct_around(std::size_t place) const;
  [[nodiscard]] bool has_target(std::size_t jump, bool may_leave_kernel) const;

  std::array<Statement, most_statements> all_{};
  std::uint8_t size_ = 0;
};

Statement leaf_number(unsigned leaf);
Statement any_construct(Random& random);

}  // namespace cts::programs
