// HIP's events.
#include "kernels.hpp"
#include "support.hpp"

namespace {

class Event {
 public:
  explicit Event(unsigned flags = hipEventDefault) {
    REQUIRE_HIP(hipEventCreateWithFlags(&handle_, flags));
  }
  Event(const Event&) = delete;
  ~Event() { static_cast<void>(hipEventDestroy(handle_)); }

  operator hipEvent_t() const { return handle_; }

 private:
  hipEvent_t handle_ = nullptr;
};

}  // namespace

TEST_CASE("Events time the work between them") {
  const Event start;
  const Event stop;
  const DeviceArray<u32> counter(1);
  const DeviceArray<u32> tickets(6400);
  const auto time = [&](u32 rounds) {
    REQUIRE_HIP(hipEventRecord(start));
    REQUIRE_HIP(launch(take_tickets, {1, 64}, counter, tickets, rounds));
    REQUIRE_HIP(hipEventRecord(stop));
    REQUIRE_HIP(hipEventSynchronize(stop));
    float milliseconds = 0;
    REQUIRE_HIP(hipEventElapsedTime(&milliseconds, start, stop));
    return milliseconds;
  };
  const float short_time = time(10);
  CHECK(short_time > 0);
  CHECK(time(100) > 5 * short_time);
}

TEST_CASE("An event is ready only after the work before it") {
  hipStream_t stream = nullptr;
  REQUIRE_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  const Event event;
  const DeviceArray<u32> flag(1);
  CHECK(hipEventQuery(event) == hipSuccess);
  REQUIRE_HIP(launch(wait_for_word, {.stream = stream}, flag));
  REQUIRE_HIP(hipEventRecord(event, stream));
  // One that is destroyed while it is recording.
  REQUIRE_HIP(hipEventRecord(Event(), stream));
  float milliseconds = 0;
  CHECK(hipEventQuery(event) == hipErrorNotReady);
  CHECK(hipEventElapsedTime(&milliseconds, event, event) == hipErrorNotReady);
  REQUIRE_HIP(launch(store_word, {}, flag, 1));
  hipError_t state = hipErrorNotReady;
  while (state == hipErrorNotReady) state = hipEventQuery(event);
  CHECK(state == hipSuccess);
  REQUIRE_HIP(hipStreamDestroy(stream));
}

TEST_CASE("Event calls reject what HIP does not allow") {
  hipEvent_t gone = nullptr;
  CHECK(hipEventCreate(nullptr) == hipErrorInvalidValue);
  CHECK(hipEventCreateWithFlags(&gone, hipEventReleaseToDevice | hipEventReleaseToSystem) ==
        hipErrorInvalidValue);
  const Event recorded;
  const Event unrecorded;
  const Event untimed(hipEventDisableTiming);
  REQUIRE_HIP(hipEventRecord(recorded));
  REQUIRE_HIP(hipEventRecord(untimed));
  REQUIRE_HIP(hipDeviceSynchronize());
  float milliseconds = 0;
  CHECK(hipEventSynchronize(unrecorded) == hipSuccess);
  CHECK(hipEventElapsedTime(&milliseconds, recorded, unrecorded) == hipErrorInvalidHandle);
  CHECK(hipEventElapsedTime(&milliseconds, recorded, untimed) == hipErrorInvalidHandle);
  CHECK(hipEventElapsedTime(nullptr, recorded, recorded) == hipErrorInvalidValue);

  REQUIRE_HIP(hipSetDevice(1));
  const Event elsewhere;
  CHECK(hipEventRecord(recorded) == hipErrorInvalidHandle);
  REQUIRE_HIP(hipEventRecord(elsewhere));
  CHECK(hipEventElapsedTime(&milliseconds, recorded, elsewhere) == hipErrorInvalidHandle);
  REQUIRE_HIP(hipSetDevice(0));

  REQUIRE_HIP(hipEventCreate(&gone));
  REQUIRE_HIP(hipEventDestroy(gone));
  CHECK(hipEventQuery(gone) == hipErrorInvalidHandle);
  CHECK(hipEventDestroy(nullptr) == hipErrorInvalidHandle);
}
