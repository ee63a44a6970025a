// Stores that have been issued, and that only their own lane can see so far.
#pragma once

#include <map>
#include <span>
#include <tuple>
#include <unordered_map>

#include "faults/events.hpp"

namespace hipsim {

class LateStores {
 public:
  // The lane must have no late store to the same bytes.
  void add(const Access& access, u64 value, u64 due);

  // Lays the lane's own late stores over a value that it loaded.
  u64 forward(const Access& access, u64 value);
  bool has_own(const Access& access) { return !own(access).empty(); }

  // Completes the lane's own late stores to these bytes, so that it keeps its order there. To come
  // before another lane's is what counts as a change.
  void meet(const Access& access);
  void complete_until(u64 time);
  void complete_within(std::span<const std::byte> memory);

 private:
  // A wave's serial number, a lane, and the first byte.
  using Key = std::tuple<u64, unsigned, std::byte*>;
  using Schedule = std::multimap<u64, Key>;
  struct Store {
    u64 value;
    unsigned size;
    Schedule::iterator due;
  };
  using Stores = std::map<Key, Store>;

  static u64 word_of(const std::byte* bytes) { return reinterpret_cast<u64>(bytes) / 4; }
  std::vector<Stores::iterator> own(const Access& access);
  void complete(Stores::iterator store);

  Stores stores_;
  Schedule schedule_;
  // How many start in each word.
  std::unordered_map<u64, unsigned> waiting_;
};

}  // namespace hipsim
