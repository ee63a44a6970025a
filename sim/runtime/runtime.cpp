#include "runtime/runtime.hpp"

#include <algorithm>

#include "machine/stats.hpp"

namespace hipsim {
namespace {

Runtime* instance = nullptr;

[[gnu::destructor]] void print_stats_at_exit() {
  if (instance == nullptr || !instance->settings().stats) return;
  const std::lock_guard lock(instance->queue);
  print_stats(instance->hardware, instance->queue.seconds());
}

// A handle is its object's address.
template <class T>
T* find_object(std::list<T>& objects, const void* handle) {
  for (T& object : objects) {
    if (&object == handle) return &object;
  }
  return nullptr;
}

}  // namespace

ThreadState& this_thread() {
  static thread_local ThreadState state;
  return state;
}

Runtime::Runtime() : hardware{import_settings()} {
  for (int device = 0; has_device(device); ++device) null_streams.push_back({device, Stream::null});
}

Stream& Runtime::add_stream(Stream::Kind kind) {
  const int device = this_thread().device;
  // As HIP chooses a hardware queue: the one with the fewest streams.
  std::vector<unsigned> counts(settings().hardware_queues);
  counts.front() = 1;  // the null stream
  for (const Stream& other : streams) {
    if (other.device == device) ++counts[other.hardware_queue];
  }
  const u64 emptiest = std::ranges::min_element(counts) - counts.begin();
  return streams.emplace_back(Stream{device, kind, emptiest});
}

Stream* Runtime::find_stream(hipStream_t handle) {
  const int device = this_thread().device;
  if (handle == nullptr) return &null_streams[device];
#ifdef hipStreamLegacy
  if (handle == hipStreamLegacy) return &null_streams[device];
#endif
  if (handle != hipStreamPerThread) return find_object(streams, handle);
  Stream*& own = thread_streams[{std::this_thread::get_id(), device}];
  if (own == nullptr) own = &add_stream(Stream::blocking);
  return own;
}

Event* Runtime::find_event(hipEvent_t handle) { return find_object(events, handle); }

Runtime& runtime() {
  // Never destroyed: the program's own destructors may still call HIP.
  static Runtime* const created = instance = new Runtime;
  return *created;
}

extern "C" [[gnu::visibility("default")]] void hipsim_restart(u64 number) {
  const std::lock_guard lock(runtime().queue);
  runtime().hardware.restart(number);
}

}  // namespace hipsim
