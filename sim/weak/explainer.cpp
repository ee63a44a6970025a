#include "weak/explainer.hpp"

namespace hipsim::weak {
namespace {

// Marks the requests before `signal`, or all if it is null, that their wave has not waited for.
void mark_passed(WaveQueue& queue, const Request* signal, u64 time) {
  for (Request& request : queue.requests()) {
    if (&request == signal) break;
    if (request.pending != 0 && request.passed_at == 0) request.passed_at = time;
  }
}

}  // namespace

void Explainer::see(WaveQueue& queue, const Request& request, u64 lanes) {
  stale_loads_.see(queue, request, lanes);
  const Wave& wave = queue.wave();
  if (wave.block->lds.empty() || wave.block->waves.size() == 1) return;
  auto& [order, races] = checks_of(*wave.block);
  const unsigned index = order.enter(wave);
  if (request.in_lds || request.lds_target != nullptr) races.see(index, request, lanes);
  if (request.region == nullptr) return;
  if (request.result.count != 0) order.read_global(index, request, lanes);
  if (!request.is_load()) mark_passed(queue, &request, order.write_global(index, request, lanes));
}

void Explainer::see_barrier(WaveQueue& queue, bool signals, bool waits) {
  BlockOrder& order = checks_of(*queue.wave().block).order;
  const unsigned index = order.enter(queue.wave());
  if (signals) mark_passed(queue, nullptr, order.signal_barrier(index));
  if (waits) order.await_barrier(index);
}

void Explainer::end_wave(const Wave& wave) {
  stale_loads_.end_wave(wave);
  auto& [order, races] = checks_of(*wave.block);
  order.end_wave(order.enter(wave));
  if (wave.block->live_waves > 1) return;
  races.report_suspects();
  blocks_.erase(wave.block);
}

void Explainer::before_stop(const Wave& wave) {
  stale_loads_.end_wave(wave);
  checks_of(*wave.block).races.report_suspects();
}

}  // namespace hipsim::weak
