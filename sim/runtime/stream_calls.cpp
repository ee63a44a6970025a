// HIP's calls for streams and for waiting.
#include "runtime/runtime.hpp"

using namespace hipsim;

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hip_call([&](Runtime& state) {
    if (stream == nullptr || (flags & ~hipStreamNonBlocking) != 0) return hipErrorInvalidValue;
    Stream& added = state.add_stream(flags != 0 ? Stream::non_blocking : Stream::blocking);
    return answer(stream, reinterpret_cast<hipStream_t>(&added));
  });
}

hipError_t hipStreamCreate(hipStream_t* stream) {
  return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return stream_call(stream, [&](Runtime& state, const Stream& found) {
    // HIP's constant handles are not their streams' addresses.
    if (static_cast<const void*>(stream) != &found) return hipErrorInvalidHandle;
    state.queue.finish(found);
    state.streams.remove_if([&](const Stream& other) { return &other == &found; });
    return hipSuccess;
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return stream_call(stream, [](Runtime& state, const Stream& found) {
    if (state.queue.is_idle(found)) return hipSuccess;
    state.queue.advance();
    return hipErrorNotReady;
  });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return stream_call(stream, [](Runtime& state, const Stream& found) {
    state.queue.finish(found);
    return hipSuccess;
  });
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return stream_call(stream, [&](Runtime& state, const Stream& found) {
    const Event* const awaited = state.find_event(event);
    if (awaited == nullptr) return hipErrorInvalidHandle;
    if (flags != 0) stop_at_unknown("flags ", hex(flags), " in hipStreamWaitEvent");
    if (awaited->is_pending()) state.queue.submit_wait(found, awaited->time);
    return hipSuccess;
  });
}

// None is, since hipsim stops at the call that begins a capture.
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* pCaptureStatus) {
  return stream_call(stream, [&](Runtime&, const Stream&) {
    return answer(pCaptureStatus, hipStreamCaptureStatusNone);
  });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  static_cast<void>(stream_call(
      stream, [&](Runtime&, const Stream& found) { return answer(&device, found.device); }));
  return device;
}

#if HIP_VERSION_MAJOR >= 6
hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device) {
  return stream_call(stream,
                     [&](Runtime&, const Stream& found) { return answer(device, found.device); });
}
#endif

hipError_t hipDeviceSynchronize() {
  return hip_call([&](Runtime& state) {
    state.queue.finish_device(this_thread().device);
    return hipSuccess;
  });
}
