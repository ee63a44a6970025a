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
  lock_in_loop,
  pipeline,
  shared_pipeline,
  tree_reduction,
  // HIP's barriers, which need its headers.
  syncthreads,
  syncthreads_count,
  syncthreads_and,
  syncthreads_or,
  syncwarp,
  gpu_sync_threads,
  first_to_signal,
  tile_sync,
  coalesced_sync,
  block_sync,
  grid_sync,
  grid_arrive_and_wait,
};

constexpr bool is_barrier(Idiom idiom) { return idiom >= Idiom::syncthreads; }
constexpr bool is_of_cooperative_groups(Idiom idiom) { return idiom >= Idiom::tile_sync; }
constexpr bool is_of_grid(Idiom idiom) { return idiom >= Idiom::grid_sync; }

// In a kernel's key. A barrier has a second kernel, in which it stands at the top of a loop.
inline constexpr unsigned looped_key = 256;

inline constexpr unsigned idiom_threads = 128;

// A thread works `expected` out from its atomics, and reads `found` from the data that they guard.
struct Reading {
  enum State : std::uint32_t { untouched, no_reader, gave_up, has_read, unavailable };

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
  bool runs_control;  // which has only relaxed atomics, and no fences or barriers of its own
};

}  // namespace cts::programs
