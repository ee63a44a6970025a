#include "machine/stats.hpp"

#include <cinttypes>
#include <cstdio>
#include <ctime>

namespace hipsim {

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void print_stats(const Hardware& hardware, double seconds) {
  if (!hardware.settings.stats) return;
  const u64 count = hardware.clock;
  std::fprintf(stderr, "hipsim: %" PRIu64 " wave instructions in %.6f s (%.0f a second)\n", count,
               seconds, seconds > 0 ? static_cast<double>(count) / seconds : 0);
  if (hardware.settings.fault == nullptr) return;
  std::fprintf(stderr, "hipsim: changes by the fault: %" PRIu64 "\n", hardware.fault_changes);
}

}  // namespace hipsim
