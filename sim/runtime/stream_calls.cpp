// HIP's calls for streams and for waiting.
#include "runtime/runtime.hpp"

using namespace hipsim;

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hip_call([&](Runtime& state) {
    if (stream == nullptr || (flags & ~hipStreamNonBlocking) != 0) return hipErrorInvalidValue;
    state.streams.push_back(
        {this_thread().device, flags != 0 ? Stream::non_blocking : Stream::blocking});
    return answer(stream, reinterpret_cast<hipStream_t>(&state.streams.back()));
  });
}

hipError_t hipStreamCreate(hipStream_t* stream) {
  return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return hip_call([&](Runtime& state) {
    const Stream* const found = state.find_stream(stream);
    if (stream == nullptr || found == nullptr) return hipErrorInvalidHandle;
    state.queue.finish(*found);
    state.streams.remove_if([&](const Stream& other) { return &other == found; });
    return hipSuccess;
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return hip_call([&](Runtime& state) {
    const Stream* const found = state.find_stream(stream);
    if (found == nullptr) return hipErrorInvalidHandle;
    if (state.queue.is_idle(*found)) return hipSuccess;
    state.queue.advance();
    return hipErrorNotReady;
  });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return hip_call([&](Runtime& state) {
    const Stream* const found = state.find_stream(stream);
    if (found == nullptr) return hipErrorInvalidHandle;
    state.queue.finish(*found);
    return hipSuccess;
  });
}

hipError_t hipDeviceSynchronize() {
  return hip_call([&](Runtime& state) {
    state.queue.finish_device(this_thread().device);
    return hipSuccess;
  });
}
