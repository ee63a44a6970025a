#include "runtime/runtime.hpp"

#include <cinttypes>
#include <cstdio>

namespace hipsim {
namespace {

Runtime* instance = nullptr;

[[gnu::destructor]] void print_stats() {
  if (instance == nullptr || !instance->settings().stats) return;
  const std::lock_guard lock(instance->queue);
  const u64 count = instance->hardware.clock;
  const double seconds = instance->queue.seconds();
  std::fprintf(stderr, "hipsim: %" PRIu64 " wave instructions in %.6f s (%.0f a second)\n", count,
               seconds, seconds > 0 ? static_cast<double>(count) / seconds : 0);
}

}  // namespace

ThreadState& this_thread() {
  static thread_local ThreadState state;
  return state;
}

Runtime::Runtime() : hardware{import_settings()} {
  for (int device = 0; has_device(device); ++device) null_streams.push_back({device, Stream::null});
}

Stream* Runtime::find_stream(hipStream_t handle) {
  if (handle == nullptr) return &null_streams[this_thread().device];
  for (Stream& stream : streams) {
    if (static_cast<void*>(&stream) == handle) return &stream;
  }
  return nullptr;
}

Runtime& runtime() {
  // Never destroyed: the program's own destructors may still call HIP.
  static Runtime* const created = instance = new Runtime;
  return *created;
}

}  // namespace hipsim
