// HIP's calls for events.
#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

// Time is simulated, so that it repeats: a wave instruction takes a nanosecond.
constexpr double instructions_per_millisecond = 1e6;

bool are_valid_flags(unsigned flags) {
  constexpr unsigned releases = hipEventReleaseToDevice | hipEventReleaseToSystem;
  constexpr unsigned known = hipEventBlockingSync | hipEventDisableTiming | releases;
  // HIP has more, such as hipEventInterprocess, and adds to them.
  if ((flags & ~known) != 0) stop_at_unknown("flags ", hex(flags), " in hipEventCreateWithFlags");
  return (flags & releases) != releases;
}

template <class Body>
hipError_t event_call(hipEvent_t handle, const Body& body) {
  return hip_call([&](Runtime& state) {
    Event* const event = state.find_event(handle);
    return event != nullptr ? body(state, *event) : hipErrorInvalidHandle;
  });
}

}  // namespace

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return hip_call([&](Runtime& state) {
    if (event == nullptr || !are_valid_flags(flags)) return hipErrorInvalidValue;
    state.events.push_back({this_thread().device, (flags & hipEventDisableTiming) == 0});
    return answer(event, reinterpret_cast<hipEvent_t>(&state.events.back()));
  });
}

hipError_t hipEventCreate(hipEvent_t* event) {
  return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return event_call(event, [](Runtime& state, const Event& found) {
    state.events.remove_if([&](const Event& other) { return &other == &found; });
    return hipSuccess;
  });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return event_call(event, [&](Runtime& state, Event& found) {
    const Stream* const target = state.find_stream(stream);
    if (target == nullptr || target->device != found.device) return hipErrorInvalidHandle;
    found.time = std::make_shared<std::optional<u64>>();
    state.queue.submit(*target, [&state, time = found.time] { *time = state.hardware.clock; });
    return hipSuccess;
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return event_call(event, [](Runtime& state, const Event& found) {
    if (!found.is_pending()) return hipSuccess;
    state.queue.advance();
    return hipErrorNotReady;
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return event_call(event, [](Runtime& state, const Event& found) {
    // A copy, since another thread may destroy the event meanwhile.
    state.queue.work_until([awaited = found] { return !awaited.is_pending(); });
    return hipSuccess;
  });
}

hipError_t hipEventElapsedTime(float* ms, hipEvent_t start, hipEvent_t stop) {
  return event_call(start, [&](Runtime& state, const Event& first) {
    const Event* const last = state.find_event(stop);
    if (last == nullptr || last->device != first.device) return hipErrorInvalidHandle;
    if (ms == nullptr) return hipErrorInvalidValue;
    if (!first.timed || !last->timed || !first.time || !last->time) return hipErrorInvalidHandle;
    const std::optional<u64> from = *first.time;
    const std::optional<u64> to = *last->time;
    if (!from || !to) {
      state.queue.advance();
      return hipErrorNotReady;
    }
    const auto instructions = static_cast<i64>(*to - *from);
    return answer(ms, static_cast<double>(instructions) / instructions_per_millisecond);
  });
}
