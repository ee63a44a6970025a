// --explain: names the loads that return a stale value, the stores that they missed, and why.
#pragma once

#include <set>
#include <unordered_map>

#include "machine/site.hpp"
#include "weak/wave_queue.hpp"

namespace hipsim::weak {

class Explainer {
 public:
  // After a request has taken effect for these lanes.
  void see(const WaveQueue& queue, const Request& request, u64 lanes);
  void see_scalar_load(const WaveQueue& queue, const Piece& piece, std::byte* bytes);
  void forget_stores() { stores_.clear(); }

 private:
  // The first bytes, up to four, of what one lane loaded or stored.
  struct Access {
    Site site;
    int device;
    // Null for a store that has taken effect.
    const WaveQueue* queue;
    Piece piece;
    u32 value;
  };

  static Access access_of(const WaveQueue& queue, const Request& request, unsigned lane);
  // The last store to the load's bytes, if it stored something other than what the load got.
  const Access* missed_store(const Access& load) const;
  void check_caches(const Access& load, const Cache* nearest);
  void check_queues(const Access& load);
  void check_overtakers(const WaveQueue& queue, const Request& late);
  // The host's stores have no instruction.
  void report(const Access& load, const Access& store, const std::string& why);

  // By their bytes' home, which tells one block's LDS from another's.
  std::unordered_map<const std::byte*, Access> stores_;
  std::set<std::pair<const Instruction*, const Instruction*>> reported_;
};

}  // namespace hipsim::weak
