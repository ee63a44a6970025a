// What the host hands to an idiom's kernel, and what it gets back.
#pragma once

#include <cstdint>

namespace cts::programs {

enum class Idiom {
  spin_lock,
  ticket_lock,
  seqlock,
  ring_queue,
  look_back,
  last_block,
  grid_barrier,
  reference_count,
  hash_insert,
};

inline constexpr unsigned idiom_threads = 128;

// A thread works `expected` out from its atomics, and reads `found` from the data that they guard.
struct Reading {
  enum State : std::uint32_t { untouched, no_reader, gave_up, has_read };

  State state;
  std::uint32_t expected = 0;
  std::uint32_t found = 0;
};

// The first two start as zeros, and have two words for each thread of the grid.
struct IdiomArguments {
  std::uint32_t* flags;
  std::uint32_t* data;
  Reading* readings;
  std::uint32_t patience;  // looks at a flag before a thread gives up
  std::uint32_t salt;
  bool runs_control;  // which has only relaxed atomics, and no fences
};

}  // namespace cts::programs
