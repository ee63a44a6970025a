// A wave's memory instructions that have yet to take effect, and the order that binds them.
#pragma once

#include <list>

#include "weak/device_caches.hpp"
#include "weak/request.hpp"

namespace hipsim::weak {

class WeakMemory;

class WaveQueue {
 public:
  using Requests = std::list<Request>;

  // `shares_compute_unit`: the kernel's mode keeps all of the block on one.
  WaveQueue(WeakMemory& memory, Wave& wave, Cache* vector_cache, Cache* scalar_cache,
            bool shares_compute_unit)
      : memory_(memory),
        wave_(wave),
        vector_cache_(vector_cache),
        scalar_cache_(scalar_cache),
        shares_compute_unit_(shares_compute_unit) {}

  // Takes the first request of the list. Some or all of it may take effect at once.
  void issue(Requests& from);

  // Completes what the counters say is complete, or with `all` everything. Returns false if the
  // wave has to wait longer, and try again.
  bool wait(bool all);
  // Before another instruction writes these registers.
  void complete_loads_into(Registers registers);
  // Before the wave signals to its block, by a barrier or through LDS.
  void before_signal();
  void complete_oldest();

  WeakMemory& memory() const { return memory_; }
  Wave& wave() const { return wave_; }
  Cache* vector_cache() const { return vector_cache_; }
  Cache* scalar_cache() const { return scalar_cache_; }
  const Requests& requests() const { return requests_; }
  Requests& requests() { return requests_; }

 private:
  void order_after_others(const Request& request);
  void rest_if_spinning(const Request& request);
  void rest(unsigned longest);
  u64 choose_early_lanes(const Request& request) const;
  void perform(Request& request, u64 lanes);
  // Completes the chosen requests, oldest first. With `in_order`, also those before them that use
  // the same path, which is LDS or vector memory.
  template <class Choose>
  void complete(bool in_order, const Choose& choose);

  WeakMemory& memory_;
  Wave& wave_;
  Cache* vector_cache_;
  Cache* scalar_cache_;
  bool shares_compute_unit_;
  bool has_lingered_ = false;
  std::pair<const Instruction*, u64> last_access_;
  // From the oldest that is pending. Later ones may be complete.
  Requests requests_;
};

}  // namespace hipsim::weak
