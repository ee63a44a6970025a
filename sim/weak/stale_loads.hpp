// Finds the loads from global memory that return a stale value, the stores that they missed, and
// why they missed them.
#pragma once

#include <unordered_map>

#include "weak/reports.hpp"
#include "weak/wave_queue.hpp"

namespace hipsim::weak {

// What one lane, or a scalar load, has loaded.
struct Load {
  const WaveQueue& queue;
  const Instruction& instruction;
  const Region& region;
  // It may cross a line.
  Piece piece;
  const std::byte* bytes;
  bool has_scope;
};

class StaleLoads {
 public:
  explicit StaleLoads(Reports& reports) : reports_(reports) {}

  // After a request has taken effect for these lanes.
  void see(const WaveQueue& queue, const Request& request, u64 lanes);
  void see_scalar_load(const Load& load);
  // Reports the wave's stale loads that it has not tried again.
  void end_wave(const Wave& wave);
  void forget_stores() { lines_.clear(); }

 private:
  struct Store {
    Site site;
    int device;
    u64 wave;
    unsigned size;
    // The bytes of its line to which it is the last store.
    u64 mask;
  };
  struct Line {
    std::array<std::byte, line_size> bytes;
    std::vector<Store> stores;
  };
  // What a load would have returned if it had not missed a store.
  using Value = std::array<std::byte, 64>;
  // Behind a cache, a store is missed only by a wrong program. Atomics may be late in any program.
  enum class Cause { cache, order };
  // A stale value does no harm if it is only the first try of a poll or a compare-and-swap loop.
  struct Suspect {
    Finding finding;
    u64 address;
    bool has_scope;
    Cause cause;
  };

  void record(const Wave& wave, const Request& request, unsigned lane);
  void acquit(const Wave& wave, const Request& retry, u64 lanes);
  // The last store to a byte, or null, and what it stored there.
  std::pair<const Store*, std::byte> last_store(u64 address) const;
  Value value_after(const Store& store, const Load& load) const;

  void check_caches(const Load& load, const Cache* nearest);
  void check_queues(const std::vector<Load>& loads);
  void check_overtakers(const WaveQueue& queue, const Request& late);
  void suspect(const Load& load, const Site& store, unsigned store_size, const Value& missed,
               Cause cause, const std::string& why);

  Reports& reports_;
  // By their address.
  std::unordered_map<u64, Line> lines_;
  std::unordered_map<const Wave*, std::vector<Suspect>> suspects_;
};

}  // namespace hipsim::weak
