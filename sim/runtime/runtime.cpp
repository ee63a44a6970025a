#include "runtime/runtime.hpp"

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

Stream* Runtime::find_stream(hipStream_t handle) {
  return handle == nullptr ? &null_streams[this_thread().device] : find_object(streams, handle);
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
