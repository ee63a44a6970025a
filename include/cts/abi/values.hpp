// What the host hands to a kernel, and what it gets back.
#pragma once

#include <cstdint>

#include "cts/abi/common.hpp"
#include "cts/catalog/types.hpp"

namespace cts::values {

// What one thread does in one round. An inactive step is as complete as an active one, so a lane
// that runs when it should not does visible harm.
struct Step {
  static constexpr std::uint32_t active = 1;
  static constexpr std::uint32_t in_shared = 2;  // the offset is into the block's shared memory
  static constexpr std::uint32_t stores = 4;     // load and store kernels do both

  std::uint32_t flags = 0;
  std::uint32_t offset = 0;
  Bits operand = 0;
  Bits expected = 0;
};

struct Result {
  Bits value;
  Bits flag;  // a compare-exchange's own report of success; otherwise zero

  friend constexpr bool operator==(const Result&, const Result&) = default;
};

inline constexpr Result untouched_result{untouched_word, untouched_word};

// Steps and results are laid out by round, then thread. After its last round, each thread writes
// its slot's index to one more row of results, which proves that it ran.
struct Geometry {
  std::uint32_t rounds;
  std::uint32_t block_size;
  std::uint32_t threads;
};

// A kernel with shared cells mirrors each block's shared memory, in block order, at the start of
// `cells`: it copies the mirror in before its first round and out after its last.
inline constexpr unsigned shared_bytes_per_thread = 16;

}  // namespace cts::values
