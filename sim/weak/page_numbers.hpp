// Numbers pages in the order in which kernels first reach them. Caches go by these numbers, so
// which lines evict each other does not depend on where earlier allocations have pushed a buffer.
#pragma once

#include <array>
#include <unordered_map>

#include "basics.hpp"

namespace hipsim::weak {

class PageNumbers {
 public:
  // The address with its page's number in place of the page.
  u64 translate(u64 address) {
    const u64 page = address / page_size;
    Recent& recent = recent_[page % recent_.size()];
    if (recent.page != page) recent = {page, all_.try_emplace(page, all_.size()).first->second};
    return recent.number * page_size + address % page_size;
  }

  void forget() {
    all_.clear();
    recent_ = {};
  }

 private:
  static constexpr u64 page_size = 4096;

  struct Recent {
    u64 page;  // nothing lies in the first
    u64 number;
  };

  std::array<Recent, 128> recent_{};
  std::unordered_map<u64, u64> all_;
};

}  // namespace hipsim::weak
