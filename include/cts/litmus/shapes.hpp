// The litmus shapes: what each party does, and the one outcome that the memory model forbids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace cts::litmus {

inline constexpr unsigned max_parties = 4;
inline constexpr unsigned max_steps = 2;
inline constexpr unsigned flag_count = 2;
inline constexpr unsigned max_payload_words = 4;

// Every location starts at 0.
enum Flag : std::uint8_t { x, y };

struct Step {
  enum class Kind : std::uint8_t {
    none,
    write,    // the flag, by the function and with the order under test
    read,     // likewise
    expect,   // a read, after which the party goes on only if it saw the value
    advance,  // a relaxed compare-exchange of the flag from 1 to 2
    send,     // writes 1 to the payload, with no order of its own
    receive,  // reads the payload, which counts as 1 only if all its words are new
  };

  Kind kind = Kind::none;
  Flag flag = x;
  std::uint8_t value = 0;
  bool in_workgroup = false;  // at workgroup scope, whatever the test's is

  constexpr bool reads_flag() const { return kind == Kind::read || kind == Kind::expect; }
  constexpr bool observes() const { return reads_flag() || kind == Kind::receive; }
};

constexpr Step write(Flag flag, std::uint8_t value = 1) { return {Step::Kind::write, flag, value}; }
constexpr Step read(Flag flag) { return {Step::Kind::read, flag}; }
constexpr Step expect(Flag flag, std::uint8_t value = 1) {
  return {Step::Kind::expect, flag, value};
}
constexpr Step advance(Flag flag) { return {Step::Kind::advance, flag}; }
constexpr Step in_workgroup(Step step) { return {step.kind, step.flag, step.value, true}; }
inline constexpr Step send{Step::Kind::send};
inline constexpr Step receive{Step::Kind::receive};

enum class ShapeId : std::uint8_t {
  message_passing,
  plain_message_passing,
  store_buffering,
  load_buffering,
  two_plus_two_writes,
  read_read_coherence,
  write_write_coherence,
  release_sequence,
  iriw,
  scope_chain,
};

// The weakest ordering that rules a shape's outcome out.
enum class Needs : std::uint8_t {
  coherence,  // x and y are one location in the test, and two in its control
  release_acquire,
  seq_cst,
};

struct Observed {
  std::string_view label = {};
  std::uint8_t forbidden = 0;
};

struct Shape {
  std::string_view name;
  Needs needs;
  Step parties[max_parties][max_steps];
  // What the parties read, party by party. A shape that reads nothing has x's and y's final values.
  Observed observed[4];
  // How many of those must have had their forbidden value together for a run to have tested
  // anything.
  unsigned premise = 0;
  // Zero: one word, by relaxed atomics.
  unsigned plain_payload_words = 0;

  constexpr unsigned party_count() const {
    unsigned count = 0;
    for (const auto& steps : parties) count += steps[0].kind != Step::Kind::none ? 1 : 0;
    return count;
  }
  constexpr unsigned count_of(bool (*test)(const Step&)) const {
    unsigned count = 0;
    for (const auto& steps : parties) {
      for (const Step& step : steps) count += test(step) ? 1 : 0;
    }
    return count;
  }
  constexpr unsigned reads() const {
    return count_of([](const Step& step) { return step.observes(); });
  }
  constexpr unsigned observed_count() const { return reads() > 0 ? reads() : flag_count; }
  constexpr unsigned payload_words() const {
    if (plain_payload_words > 0) return plain_payload_words;
    return count_of([](const Step& step) { return step.kind == Step::Kind::send; });
  }
  constexpr unsigned locations() const { return flag_count + payload_words(); }
};

// In the order of ShapeId. Users' filters hold the names.
// clang-format off
inline constexpr Shape shapes[] = {
    {"message-passing", Needs::release_acquire,
     {{send, write(x)}, {read(x), receive}},
     {{"flag", 1}, {"payload", 0}}, 1},
    {"plain-message-passing", Needs::release_acquire,
     {{send, write(x)}, {expect(x), receive}},
     {{"flag", 1}, {"payload", 0}}, 1, max_payload_words},
    {"store-buffering", Needs::seq_cst,
     {{write(x), read(y)}, {write(y), read(x)}},
     {{"0:y", 0}, {"1:x", 0}}},
    {"load-buffering", Needs::release_acquire,
     {{read(x), write(y)}, {read(y), write(x)}},
     {{"0:x", 1}, {"1:y", 1}}},
    {"2+2W", Needs::seq_cst,
     {{write(x, 1), write(y, 2)}, {write(y, 1), write(x, 2)}},
     {{"x", 1}, {"y", 1}}},
    {"read-read-coherence", Needs::coherence,
     {{write(x), write(y)}, {read(y), read(x)}},
     {{"first", 1}, {"second", 0}}, 1},
    {"write-write-coherence", Needs::coherence,
     {{write(x, 1), write(y, 2)}, {write(y, 1), write(x, 2)}},
     {{"x", 1}, {"y", 1}}},
    {"release-sequence", Needs::release_acquire,
     {{send, write(x)}, {advance(x)}, {expect(x, 2), receive}},
     {{"flag", 2}, {"payload", 0}}, 1, max_payload_words},
    {"IRIW", Needs::seq_cst,
     {{write(x)}, {write(y)}, {read(x), read(y)}, {read(y), read(x)}},
     {{"2:x", 1}, {"2:y", 0}, {"3:y", 1}, {"3:x", 0}}, 1},
    {"scope-chain", Needs::release_acquire,
     {{send, in_workgroup(write(x))}, {in_workgroup(expect(x)), write(y)}, {expect(y), receive}},
     {{"first", 1}, {"second", 1}, {"payload", 0}}, 2, max_payload_words},
};
// clang-format on

inline constexpr std::size_t shape_count = std::size(shapes);

constexpr const Shape& info(ShapeId shape) { return shapes[static_cast<std::size_t>(shape)]; }

}  // namespace cts::litmus
