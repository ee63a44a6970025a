// --explain: passes what waves do on to the checks of global memory and of LDS. It changes nothing
// that a run depends on.
#pragma once

#include <unordered_map>

#include "weak/lds_races.hpp"
#include "weak/stale_loads.hpp"

namespace hipsim::weak {

class Explainer {
 public:
  // After a request has taken effect for these lanes.
  void see(WaveQueue& queue, const Request& request, u64 lanes);
  void see_scalar_load(const Load& load) { stale_loads_.see_scalar_load(load); }
  // Before the instruction takes effect.
  void see_barrier(WaveQueue& queue, bool signals, bool waits);
  void end_wave(const Wave& wave);
  // Reports what would have been reported when the wave and its block end.
  void before_stop(const Wave& wave);
  void forget_stores() { stale_loads_.forget_stores(); }

 private:
  struct Checks {
    Checks(const Block& block, Reports& reports) : order(block), races(block, order, reports) {}

    BlockOrder order;
    LdsRaces races;
  };

  Checks& checks_of(const Block& block) {
    return blocks_.try_emplace(&block, block, reports_).first->second;
  }

  Reports reports_;
  StaleLoads stale_loads_{reports_};
  std::unordered_map<const Block*, Checks> blocks_;
};

}  // namespace hipsim::weak
