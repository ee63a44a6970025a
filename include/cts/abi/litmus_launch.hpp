// What a litmus kernel is given. It includes nothing, so that the tests which are compiled at run
// time compile quickly.
#pragma once

namespace cts::litmus {

using Word = unsigned;

inline constexpr unsigned block_size = 256;
inline constexpr unsigned max_threads = 4;
inline constexpr unsigned max_locations = 6;

// A thread's part. A team is one wave for each thread; its lanes run an instance a round.
struct alignas(8) Role {
  unsigned first_instance = 0;
  unsigned team : 28 = 0;
  unsigned threads : 4 = 0;  // one bit, or none for an idle thread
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
  // A weak outcome of three or four threads needs them to follow each other closely. So each makes
  // this many more loads than the one before it, and the teams and rounds differ in who is first.
  unsigned stagger = 0;

  constexpr bool takes_turns(unsigned round) const { return (round & turn_mask) == turn_mask; }
  constexpr unsigned delay(unsigned team, unsigned round, unsigned thread) const {
    return (((team * 64 + round) * max_threads + thread + salt) * 0x9e3779b1 >> 24 & delay_mask) +
           (team + round + thread) % max_threads * stagger;
  }
};

// Each thread's count of the rounds that it has reached; one more than all when it has left.
inline constexpr unsigned progress_words_per_team = 32;

struct Arguments {
  unsigned key;  // which of its kernel's tests and controls to run
  Layout layout;
  Pacing pacing;
  Encoding encoding;
  unsigned threads;      // the bits of those that this launch plays
  unsigned test_blocks;  // the blocks after them stress the memory system
  unsigned instances;
  unsigned plain_payload_words;
};

}  // namespace cts::litmus
