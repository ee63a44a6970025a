// The state behind the HIP calls, and the frame in which each of them runs.
#pragma once

#include <list>
#include <vector>

#include "runtime/queue.hpp"
#include "runtime/registry.hpp"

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
  // Null until it is recorded, and empty until its stream gets there. The stream shares it, since
  // an event may be destroyed or recorded again before that.
  std::shared_ptr<std::optional<u64>> time{};

  bool is_pending() const { return time && !time->has_value(); }
};

struct Runtime {
  Runtime();

  const Settings& settings() const { return hardware.settings; }
  bool has_device(int device) const { return device >= 0 && device < settings().devices; }
  // Null if the handle is no stream. The null handle is the current device's null stream.
  Stream* find_stream(hipStream_t handle);
  Event* find_event(hipEvent_t handle);

  Hardware hardware;
  Queue queue{hardware};
  Registry registry;
  std::vector<Stream> null_streams;
  std::list<Stream> streams;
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

// Stores what a call has to report.
template <class T, class Value>
hipError_t answer(T* destination, const Value& value) {
  if (destination == nullptr) return hipErrorInvalidValue;
  *destination = static_cast<T>(value);
  return hipSuccess;
}

}  // namespace hipsim
