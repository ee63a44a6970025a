// The litmus tests: what each thread does, and the one outcome that the memory model forbids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "cts/abi/litmus_launch.hpp"

namespace cts::litmus {

inline constexpr unsigned max_events = 2;
inline constexpr unsigned named_locations = 2;
inline constexpr unsigned max_payload_words = max_locations - named_locations;

// Every location starts at 0.
enum Location : std::uint8_t { x, y };

struct Event {
  enum class Kind : std::uint8_t {
    none,
    write,    // the flag, by the function and with the order under test
    read,     // likewise
    expect,   // a read, after which the thread goes on only if it saw the value
    advance,  // a relaxed compare-exchange of the flag from 1 to 2
    send,     // writes 1 to the payload, with no order of its own
    receive,  // reads the payload, which counts as 1 only if all its words are new
  };

  Kind kind = Kind::none;
  Location location = x;
  std::uint8_t value = 0;
  bool in_workgroup = false;  // at workgroup scope, whatever the test's is

  constexpr bool reads_location() const { return kind == Kind::read || kind == Kind::expect; }
  constexpr bool observes() const { return reads_location() || kind == Kind::receive; }
};

constexpr Event write(Location location, std::uint8_t value = 1) {
  return {Event::Kind::write, location, value};
}
constexpr Event read(Location location) { return {Event::Kind::read, location}; }
constexpr Event expect(Location location, std::uint8_t value = 1) {
  return {Event::Kind::expect, location, value};
}
constexpr Event advance(Location location) { return {Event::Kind::advance, location}; }
constexpr Event in_workgroup(Event event) {
  return {event.kind, event.location, event.value, true};
}
inline constexpr Event send{Event::Kind::send};
inline constexpr Event receive{Event::Kind::receive};

enum class LitmusId : std::uint8_t {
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
  read_before_release,
};

// The weakest ordering that rules a litmus test's outcome out.
enum class ForbiddenBy : std::uint8_t {
  coherence,  // x and y are one location in the test, and two in its control
  release_acquire,
  seq_cst,
};

struct Observed {
  std::string_view label = {};
  std::uint8_t forbidden = 0;
};

struct Litmus {
  std::string_view name;
  ForbiddenBy forbidden_by;
  Event threads[max_threads][max_events];
  // What the threads read, thread by thread. A litmus test that reads nothing has x's and y's final
  // values.
  Observed observed[4];
  // How many of those must have had their forbidden value together for a run to have tested
  // anything.
  unsigned premise = 0;
  // Zero: one word, by relaxed atomics.
  unsigned plain_payload_words = 0;

  constexpr unsigned thread_count() const {
    unsigned count = 0;
    for (const auto& events : threads) count += events[0].kind != Event::Kind::none ? 1 : 0;
    return count;
  }
  constexpr unsigned count_of(bool (*test)(const Event&)) const {
    unsigned count = 0;
    for (const auto& events : threads) {
      for (const Event& event : events) count += test(event) ? 1 : 0;
    }
    return count;
  }
  constexpr unsigned reads() const {
    return count_of([](const Event& event) { return event.observes(); });
  }
  constexpr unsigned observed_count() const { return reads() > 0 ? reads() : named_locations; }
  constexpr unsigned payload_words() const {
    if (plain_payload_words > 0) return plain_payload_words;
    return count_of([](const Event& event) { return event.kind == Event::Kind::send; });
  }
  constexpr unsigned locations() const { return named_locations + payload_words(); }
};

// In the order of LitmusId. Users' filters hold the names.
// clang-format off
inline constexpr Litmus litmus_table[] = {
    {"message-passing", ForbiddenBy::release_acquire,
     {{send, write(x)}, {read(x), receive}},
     {{"flag", 1}, {"payload", 0}}, 1},
    {"plain-message-passing", ForbiddenBy::release_acquire,
     {{send, write(x)}, {expect(x), receive}},
     {{"flag", 1}, {"payload", 0}}, 1, max_payload_words},
    {"store-buffering", ForbiddenBy::seq_cst,
     {{write(x), read(y)}, {write(y), read(x)}},
     {{"0:y", 0}, {"1:x", 0}}},
    {"load-buffering", ForbiddenBy::release_acquire,
     {{read(x), write(y)}, {read(y), write(x)}},
     {{"0:x", 1}, {"1:y", 1}}},
    {"2+2W", ForbiddenBy::seq_cst,
     {{write(x, 1), write(y, 2)}, {write(y, 1), write(x, 2)}},
     {{"x", 1}, {"y", 1}}},
    {"read-read-coherence", ForbiddenBy::coherence,
     {{write(x), write(y)}, {read(y), read(x)}},
     {{"first", 1}, {"second", 0}}, 1},
    {"write-write-coherence", ForbiddenBy::coherence,
     {{write(x, 1), write(y, 2)}, {write(y, 1), write(x, 2)}},
     {{"x", 1}, {"y", 1}}},
    {"release-sequence", ForbiddenBy::release_acquire,
     {{send, write(x)}, {advance(x)}, {expect(x, 2), receive}},
     {{"flag", 2}, {"payload", 0}}, 1, max_payload_words},
    {"IRIW", ForbiddenBy::seq_cst,
     {{write(x)}, {write(y)}, {read(x), read(y)}, {read(y), read(x)}},
     {{"2:x", 1}, {"2:y", 0}, {"3:y", 1}, {"3:x", 0}}, 1},
    {"scope-chain", ForbiddenBy::release_acquire,
     {{send, in_workgroup(write(x))}, {in_workgroup(expect(x)), write(y)}, {expect(y), receive}},
     {{"first", 1}, {"second", 1}, {"payload", 0}}, 2, max_payload_words},
    {"read-before-release", ForbiddenBy::release_acquire,
     {{receive, write(x)}, {read(x), send}},
     {{"payload", 1}, {"flag", 1}}},
};
// clang-format on

inline constexpr std::size_t litmus_count = std::size(litmus_table);

constexpr const Litmus& info(LitmusId litmus) {
  return litmus_table[static_cast<std::size_t>(litmus)];
}

}  // namespace cts::litmus
