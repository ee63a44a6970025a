#include "rocm/gpu.hpp"

#include <algorithm>
#include <thread>

#include "machine/stats.hpp"

namespace hipsim::rocm {
namespace {

// A doorbell is plain memory here, so the queues are polled: the longer idle, the less often.
constexpr std::chrono::microseconds shortest_pause{10};
constexpr std::chrono::microseconds longest_pause{1000};

Gpu* instance = nullptr;

[[gnu::destructor]] void print_stats_at_exit() {
  if (instance == nullptr || !instance->machine.hardware.settings.stats) return;
  const std::lock_guard lock(instance->mutex);
  print_stats(instance->machine.hardware, instance->seconds);
}

}  // namespace

Gpu::Gpu() {
  std::thread([this] { work(); }).detach();
}

void Gpu::work() {
  const bool is_timed = machine.hardware.settings.stats;
  mutex.lock();
  try {
    for (auto pause = shortest_pause;;) {
      const double start = is_timed ? thread_seconds() : 0;
      bool busy = false;
      for (PacketQueue& queue : queues) busy |= queue.advance();
      if (busy) {
        machine.scheduler.run_slice();
        if (is_timed) seconds += thread_seconds() - start;
        pause = shortest_pause;
        mutex.let_others_in();
        continue;
      }
      mutex.unlock();
      std::this_thread::sleep_for(pause);
      pause = std::min(pause + pause / 4, longest_pause);
      mutex.lock();
    }
  } catch (const std::exception& error) {
    stop(error);
  }
}

Gpu& gpu() {
  static Gpu* const created = instance = new Gpu;
  return *created;
}

extern "C" [[gnu::visibility("default")]] void hipsim_restart(u64 number) {
  with_gpu([&](Gpu& state) { state.machine.hardware.restart(number); });
}

}  // namespace hipsim::rocm
