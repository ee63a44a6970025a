// The state behind the HIP calls, and the frame in which each of them runs.
#pragma once

#include <list>
#include <map>
#include <thread>
#include <utility>
#include <vector>

#include "runtime/queue.hpp"
#include "runtime/registry.hpp"
#include "runtime/unknown_calls.hpp"

// Last, since its macro __noinline__ breaks the <chrono> of newer C++ libraries.
// The calls that hipsim defines must be visible, though nothing else in the library is.
#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

namespace hipsim {

constexpr u32 max_block_size = 1024;

struct ThreadState {
  int device = 0;
  hipError_t last_error = hipSuccess;
};

ThreadState& this_thread();

struct Event {
  int device;
  bool timed;
  // Null until it is recorded. The stream shares it, since an event may be destroyed or recorded
  // again before the stream gets there.
  Arrival time{};

  bool is_pending() const { return time && !time->has_value(); }
};

struct Runtime {
  Runtime();

  const Settings& settings() const { return hardware.settings; }
  bool has_device(int device) const { return device >= 0 && device < settings().devices; }
  u32 max_lds_size() const { return settings().target.architecture().lds_kibibytes * 1024; }
  // On the current device.
  Stream& add_stream(Stream::Kind kind);
  // Null if the handle is no stream. HIP's constant handles name streams of the current device.
  Stream* find_stream(hipStream_t handle);
  Event* find_event(hipEvent_t handle);

  Hardware hardware;
  Queue queue{hardware};
  Registry registry;
  std::vector<Stream> null_streams;
  std::list<Stream> streams;
  // Those of hipStreamPerThread, by thread and device.
  std::map<std::pair<std::thread::id, int>, Stream*> thread_streams;
  std::list<Event> events;
};

Runtime& runtime();

// Runs the body of a HIP call under the lock, and remembers its error.
template <class Body>
hipError_t hip_call(const Body& body) {
  try {
    Runtime& state = runtime();
    const std::lock_guard lock(state.queue);
    const hipError_t error = body(state);
    // Before HIP 7, a call that succeeds also replaces the last error.
    const bool failed = error != hipSuccess && error != hipErrorNotReady;
    if (failed || HIP_VERSION_MAJOR < 7) this_thread().last_error = error;
    return error;
  } catch (const std::exception& error) {
    stop(error);
  }
}

template <class Body>
hipError_t stream_call(hipStream_t handle, const Body& body) {
  return hip_call([&](Runtime& state) {
    const Stream* const stream = state.find_stream(handle);
    return stream != nullptr ? body(state, *stream) : hipErrorInvalidHandle;
  });
}

inline u64 address_of(const void* pointer) { return reinterpret_cast<u64>(pointer); }

// Stores what a call has to report.
template <class T, class Value>
hipError_t answer(T* destination, const Value& value) {
  if (destination == nullptr) return hipErrorInvalidValue;
  *destination = static_cast<T>(value);
  return hipSuccess;
}

}  // namespace hipsim
