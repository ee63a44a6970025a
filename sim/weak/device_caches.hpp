// All caches of one device, and the compute units that they serve.
#pragma once

#include <deque>

#include "weak/cache.hpp"

namespace hipsim::weak {

class DeviceCaches {
 public:
  static constexpr unsigned group_count = 6;

  // The nearest caches of a group.
  struct Group {
    std::array<Cache*, 2> vector;
    Cache* scalar;
  };

  explicit DeviceCaches(const Generation& generation);

  // For a block that starts. Each group comes once before any comes again.
  const Group& next_group(Random& random);
  // Between kernels: makes the caches as they are in a new process.
  void start_anew();

  // Has every compute unit load the line, as some wave of it could have at any time. So a store
  // leaves stale copies behind whether or not the program has read the line before.
  void prefetch(const Piece& piece);

  // For the fences around a kernel, and for time that passes.
  void invalidate();
  void write_back();

  // Farther levels come before nearer ones.
  std::deque<Cache>& all() { return caches_; }

 private:
  PageNumbers pages_;
  std::deque<Cache> caches_;
  std::array<Group, group_count> groups_{};
  std::array<Group, group_count> first_order_{};
  unsigned taken_ = 0;
};

}  // namespace hipsim::weak
