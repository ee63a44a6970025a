// Whether two requests touch the same word, without comparing each lane with every other.
#pragma once

#include "weak/request.hpp"

namespace hipsim::weak {

// For each word, modulo the table's size, the last footprint that had it. Words that only seem
// the same put two accesses in order, which is always allowed.
struct Marks {
  std::vector<u32> table = std::vector<u32>(16384);
  u32 last = 0;
};

class Footprint {
 public:
  Footprint(Marks& marks, const Request& request) : marks_(marks), request_(request) {}

  bool meets(const Request& other, u64 lanes) {
    if (other.region != request_.region || other.lowest >= request_.end ||
        request_.lowest >= other.end) {
      return false;
    }
    if (mark_ == 0) {
      mark_ = ++marks_.last;
      for_each_word(request_, request_.lanes, [&](u32& word) { word = mark_; });
    }
    bool met = false;
    for_each_word(other, lanes, [&](u32& word) { met |= word == mark_; });
    return met;
  }

 private:
  template <class Visit>
  void for_each_word(const Request& request, u64 lanes, const Visit& visit) {
    for_each_lane(lanes, [&](unsigned lane) {
      const u64 address = request.addresses[lane];
      for (u64 word = address / 4; word * 4 < address + request.size; ++word) {
        visit(marks_.table[word & (marks_.table.size() - 1)]);
      }
    });
  }

  Marks& marks_;
  const Request& request_;
  u32 mark_ = 0;
};

}  // namespace hipsim::weak
