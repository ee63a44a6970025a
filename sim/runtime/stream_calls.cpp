// HIP's calls for streams and for waiting.
#include <algorithm>

#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

// As HIP chooses: the one with the fewest streams.
u64 hardware_queue_for(const Runtime& state, int device) {
  std::vector<unsigned> streams(state.settings().hardware_queues);
  streams.front() = 1;  // the null stream
  for (const Stream& other : state.streams) {
    if (other.device == device) ++streams[other.hardware_queue];
  }
  return std::ranges::min_element(streams) - streams.begin();
}

}  // namespace

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hip_call([&](Runtime& state) {
    if (stream == nullptr || (flags & ~hipStreamNonBlocking) != 0) return hipErrorInvalidValue;
    const int device = this_thread().device;
    state.streams.push_back({device, flags != 0 ? Stream::non_blocking : Stream::blocking,
                             hardware_queue_for(state, device)});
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
