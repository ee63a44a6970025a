// A wave's private memory.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>

#include "machine/memory.hpp"

namespace hipsim {

// Unoptimized kernels ask for far more than they use, so bytes are prepared as they are reached.
class Scratch {
 public:
  void reset(u32 bytes_per_lane, unsigned lanes) {
    size_ = bytes_per_lane;
    lanes_ = lanes;
    prepared_ = 0;
    if (size_ == 0 || stride() * lanes <= capacity_) return;
    capacity_ = stride() * lanes;
    bytes_ = std::make_unique_for_overwrite<std::byte[]>(capacity_);
  }

  // Makes at least `count` bytes of each lane usable, if it has that many. Returns how many are.
  u64 prepare(u64 count) {
    const u64 wanted = std::min<u64>(round_up(count, step), size_);
    for (unsigned lane = 0; wanted > prepared_ && lane < lanes_; ++lane) {
      std::memset(&bytes_[lane * stride() + prepared_], junk_byte, wanted - prepared_);
    }
    return prepared_ = std::max(prepared_, wanted);
  }

  std::byte* first_lane() const { return bytes_.get(); }
  // An odd number of cache lines, so that the lanes do not compete for one set of the host's cache.
  u64 stride() const { return round_up(size_, 128) + 64; }

 private:
  static constexpr u64 step = 256;

  std::unique_ptr<std::byte[]> bytes_;
  u64 capacity_ = 0;
  u64 prepared_ = 0;
  u32 size_ = 0;
  unsigned lanes_ = 0;
};

}  // namespace hipsim
