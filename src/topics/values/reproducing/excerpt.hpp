// A few of a plan's calls, in a form in which calls can be dropped and moved.
#pragma once

#include <optional>
#include <vector>

#include "topics/values/planning/plan.hpp"

namespace cts::values {

struct Call {
  unsigned participant;
  unsigned round;
  unsigned block;
  unsigned wave;
  unsigned lane;
  Step step;  // its offset is into the excerpt's image
};

struct Excerpt {
  Case test_case;  // of which the kernel, the memory and the parties count
  unsigned wave_size;
  unsigned cluster_size;
  unsigned block_size;
  bool in_shared;  // the image is block 0's shared memory, or else global memory
  Image image;
  std::vector<Call> calls = {};
  bool is_crowd = false;  // every thread makes the same call on one cell, in every round

  [[nodiscard]] Layout layout() const;
  [[nodiscard]] Slot slot_of(const Call& call) const;
  [[nodiscard]] Plan plan() const;
  // Where the image starts in that of the plan.
  [[nodiscard]] std::uint32_t image_start() const;
};

// The calls on global memory, and those on each block's shared memory.
std::vector<Excerpt> excerpts_of(const Case& test_case, const Plan& plan);

// As many threads as the scope allows, with a call that changes its cell. Nothing if there is no
// such call, or if the order of a crowd's calls would decide more than who gets which result.
std::optional<Excerpt> crowd_like(const Excerpt& excerpt, const Layout& layout);

// Fills a crowd's grid with its first call.
Excerpt resized(Excerpt crowd, unsigned blocks, unsigned block_size, unsigned rounds);

}  // namespace cts::values
