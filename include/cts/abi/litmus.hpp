// What a litmus kernel is given, and what it reports.
#pragma once

#include <cstdint>

#include "cts/abi/litmus_kernels.hpp"

namespace cts::litmus {

using Word = unsigned;

inline constexpr unsigned block_size = 256;
inline constexpr unsigned max_locations = named_locations + max_payload_words;

// One byte over and over, so that a memset resets the locations.
inline constexpr unsigned char initial_byte = 0x55;
inline constexpr Word initial_word = 0x55555555;

// A thread's part. A team is one wave for each thread; its lanes run an instance a round.
struct alignas(8) Role {
  std::uint32_t first_instance = 0;
  std::uint32_t team : 28 = 0;
  std::uint32_t threads : 4 = 0;  // one bit, or none for an idle thread
};

// How the function under test stands for a litmus test's 0, 1 and 2.
struct Encoding {
  Word written[2];  // the operands that write 1 and 2
  Word read;        // the operand of a read-modify-write that reads
  Word seen[3];     // what a read returns
};

// Where the instances' locations lie. Each has a neighbour, which nobody writes.
struct Layout {
  unsigned locations;
  unsigned span;  // the instances that share a piece of memory; a power of two
  unsigned multipliers[max_locations];  // odd, and so coprime to the span

  constexpr unsigned word_of(unsigned instance, unsigned location) const {
    return 2 * (location * span + (instance * multipliers[location] & (span - 1)));
  }
  constexpr unsigned words() const { return 2 * locations * span; }
};

// How the threads are brought together, and what disturbs them.
struct Pacing {
  unsigned rounds;
  unsigned lanes;       // a team's instances in one round
  unsigned awaited;     // how many threads each waits for; none if they share a wave
  unsigned patience;    // how many times a thread may look for the others, over all rounds
  unsigned turn_mask;   // a round that has all these bits runs the threads one after the other
  unsigned delay_mask;  // each thread first makes up to this many loads
  unsigned salt;
  unsigned stress_steps;
  unsigned stress_stride;
  unsigned stress_mask;

  constexpr bool takes_turns(unsigned round) const { return (round & turn_mask) == turn_mask; }
  constexpr unsigned delay(unsigned team, unsigned round, unsigned thread) const {
    return ((team * 64 + round) * max_threads + thread + salt) * 0x9e3779b1 >> 24 & delay_mask;
  }
};

// Each thread's count of the rounds that it has reached; one more than all when it has left.
inline constexpr unsigned progress_words_per_team = 32;

// What one thread says of one instance.
struct Report {
  enum Status : std::uint8_t { never_ran, void_write, alone, met };
  static constexpr unsigned garbage = 6;  // a value that nobody wrote
  static constexpr unsigned unread = 7;

  static constexpr std::uint8_t pack(unsigned status, unsigned first, unsigned second) {
    return status << 6 | second << 3 | first;
  }
  static constexpr std::uint8_t without_meeting(std::uint8_t report) {
    return status(report) == met ? pack(alone, value(report, 0), value(report, 1)) : report;
  }
  static constexpr unsigned status(std::uint8_t report) { return report >> 6; }
  static constexpr unsigned value(std::uint8_t report, unsigned event) {
    return report >> 3 * event & 7;
  }
};

constexpr unsigned decode(Word word, const Word (&values)[3]) {
  if (word == values[0]) return 0;
  if (word == values[1]) return 1;
  return word == values[2] ? 2 : Report::garbage;
}

// What each word of a payload is set to. Never initial_word.
constexpr Word payload_of(unsigned instance) { return instance; }

struct Arguments {
  Key key;  // which of its kernel's tests and controls to run
  Layout layout;
  Pacing pacing;
  Encoding encoding;
  unsigned threads;      // the bits of those that this launch plays
  unsigned test_blocks;  // the blocks after them stress the memory system
  unsigned instances;
  unsigned plain_payload_words;
};

}  // namespace cts::litmus
