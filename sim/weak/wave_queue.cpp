#include "weak/wave_queue.hpp"

#include <algorithm>
#include <utility>

#include "weak/weak_memory.hpp"

namespace hipsim::weak {
namespace {

// As many as a counter holds.
constexpr std::size_t capacity = 63;
// The most turns for which a wait lasts if it leaves other waves something to see, and the most
// that a spinning wave leaves out meanwhile, to save time.
constexpr unsigned lingering_turns = 48;
constexpr unsigned spinning_turns = 16;
// An instruction's first store always leaves stale copies. In the end, one in this many does.
constexpr u64 stores_per_prefetch = 32;

}  // namespace

template <class Choose>
void WaveQueue::complete(bool in_order, const Choose& choose) {
  for (auto request = requests_.begin(); request != requests_.end(); ++request) {
    if (!choose(*request)) continue;
    for (auto earlier = requests_.begin(); earlier != request; ++earlier) {
      const bool binds = earlier->in_lds == request->in_lds && (in_order || request->in_lds);
      // A write-back includes the stores before it, although nothing waits between them.
      if (binds || (request->is_write_back() && !earlier->in_lds && !earlier->is_load())) {
        perform(*earlier, earlier->pending);
      }
    }
    perform(*request, request->pending);
  }
  const auto pending = std::ranges::find_if(requests_, &Request::pending);
  memory_.spare.splice(memory_.spare.begin(), requests_, requests_.begin(), pending);
}

void WaveQueue::perform(Request& request, u64 lanes) {
  if (lanes == 0) return;
  for (Request& earlier : requests_) {
    if (&earlier == &request) break;
    earlier.overtaken = true;
  }
  if (request.region != nullptr && !request.is_load() &&
      memory_.random().one_in(
          std::min(memory_.count_store(*request.instruction), stores_per_prefetch))) {
    const unsigned start = memory_.random().below(wave_.size);
    const unsigned lane = (start + std::countr_zero(std::rotr(lanes, int(start)))) % max_lanes;
    memory_.prefetch(request, lane);
  }
  if (request.is_write_back()) memory_.prefetch_on_peers(wave_.device);
  request.perform(wave_, vector_cache_, lanes);
  if (memory_.explainer && !request.is_write_back()) memory_.explainer->see(*this, request, lanes);
}

// Accesses to the same bytes keep their order within a wave, and within a block on one compute
// unit. So those waves cannot tell that anything else is out of order.
void WaveQueue::order_after_others(const Request& request) {
  Footprint footprint(memory_.marks, request);
  complete(false, [&](const Request& other) { return footprint.meets(other, other.pending); });
  if (!shares_compute_unit_) return;
  const bool in_order = memory_.generation().compute_unit_is_in_order;
  for (const Wave* const wave : wave_.block->waves) {
    if (wave == &wave_ || wave->queue == nullptr || wave->queue->requests_.empty()) continue;
    wave->queue->complete(in_order, [&](const Request& other) {
      return footprint.meets(other, in_order ? other.lanes : other.pending);
    });
  }
}

// Each line has a queue of its own, so one instruction can be early for some lanes and late for
// others. That makes every lane of a test a trial.
u64 WaveQueue::choose_early_lanes(const Request& request) const {
  Random& random = memory_.random();
  // But a reader that waits for all its lanes sees nothing unless all are early.
  if (random.one_in(2)) return random.one_in(2) ? request.lanes : 0;
  const u64 early_lines = random.below(u64{1} << 32);
  u64 early = 0;
  for_each_lane(request.lanes, [&](unsigned lane) {
    early |= (early_lines >> request.addresses[lane] / line_size % 32 & 1) << lane;
  });
  return early;
}

void WaveQueue::rest(unsigned longest) {
  wave_.rest = memory_.random().below(longest);
  wave_.turn = 0;
}

void WaveQueue::rest_if_spinning(const Request& request) {
  const std::pair<const Instruction*, u64> access{request.instruction, request.lowest};
  if (std::exchange(last_access_, access) == access) rest(spinning_turns);
}

void WaveQueue::issue(Requests& from) {
  Request& request = from.front();
  if (request.region != nullptr || request.in_lds) rest_if_spinning(request);
  if (request.region != nullptr) order_after_others(request);
  if (request.in_lds && !request.is_load()) before_signal();
  if (requests_.size() == capacity) complete_oldest();
  requests_.splice(requests_.end(), from, from.begin());
  if (request.is_write_back()) return;

  const bool in_scratch = request.region == nullptr && !request.in_lds;
  if (request.region != nullptr) perform(request, choose_early_lanes(request));
  const bool now = in_scratch || (request.in_lds && memory_.random().one_in(2));
  complete(false, [&](const Request& other) { return now && &other == &request; });
}

bool WaveQueue::wait(bool all) {
  if (requests_.empty() && !has_lingered_) return true;
  const auto due = [&](const Request& request) {
    return request.pending != 0 && (all || wave_.counters.covers(request.ticket));
  };
  const auto shows = [&](const Request& request) { return request.overtaken && due(request); };
  has_lingered_ = !has_lingered_ && std::ranges::any_of(requests_, shows);
  if (has_lingered_) {
    rest(lingering_turns);
    return false;
  }
  complete(false, due);
  return true;
}

void WaveQueue::complete_loads_into(Registers registers) {
  complete(false, [&](const Request& request) { return request.result.overlaps(registers); });
}

void WaveQueue::before_signal() {
  if (!shares_compute_unit_ || !memory_.generation().compute_unit_is_in_order) return;
  // What a load brings to LDS does not pass through the vector cache, which keeps that order.
  complete(false, [](const Request& request) { return !request.in_lds && !request.lds_target; });
}

void WaveQueue::complete_oldest() {
  complete(false, [&](const Request& request) { return &request == &requests_.front(); });
}

}  // namespace hipsim::weak
