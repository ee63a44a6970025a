// HIP's events.
#include <catch2/generators/catch_generators.hpp>
#include <list>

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

TEST_CASE("A stream waits for what an event recorded") {
  const int device = GENERATE(0, 1);
  u32* words = nullptr;
  REQUIRE_HIP(hipHostMalloc(&words, 12, hipHostMallocCoherent));
  REQUIRE_HIP(hipMemset(words, 0, 12));
  const Stream first(hipStreamNonBlocking);
  {
    const Event event;
    REQUIRE_HIP(launch(wait_for_word, {.stream = first}, words));
    REQUIRE_HIP(launch(store_word, {.stream = first}, words + 1, 7));
    REQUIRE_HIP(hipEventRecord(event, first));
    REQUIRE_HIP(hipSetDevice(device));
    const Stream second(hipStreamNonBlocking);
    REQUIRE_HIP(hipStreamWaitEvent(second, event, 0));
    REQUIRE_HIP(launch(copy_word, {.stream = second}, words + 1, words + 2));
    REQUIRE_HIP(hipSetDevice(0));
    // Recording it again does not end the wait.
    REQUIRE_HIP(hipEventRecord(event));
    for (int poll = 0; poll < 4; ++poll) CHECK(hipStreamQuery(second) == hipErrorNotReady);
    REQUIRE_HIP(launch(store_word, {}, words, 1));
  }
  CHECK(words[2] == 7);
  REQUIRE_HIP(hipHostFree(words));
}

TEST_CASE("Streams that share hardware queues can wait for each other") {
  constexpr u32 steps = 18;
  const DeviceArray<u32> words(steps + 1);
  run(store_word, {}, words, 7);
  std::list<Stream> streams;
  while (streams.size() < steps / 2) streams.emplace_back(hipStreamNonBlocking);
  // The first wait is for an event that was never recorded, which holds up nothing.
  const Event event;
  for (u32 step = 0; step < steps; ++step) {
    REQUIRE_HIP(hipStreamWaitEvent(streams.front(), event, 0));
    REQUIRE_HIP(launch(copy_word, {.stream = streams.front()}, words + step, words + step + 1));
    REQUIRE_HIP(hipEventRecord(event, streams.front()));
    streams.splice(streams.end(), streams, streams.begin());
  }
  REQUIRE_HIP(hipStreamWaitEvent(nullptr, event, 0));
  CHECK(words.read() == std::vector<u32>(steps + 1, 7));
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
  CHECK(hipStreamWaitEvent(nullptr, gone, 0) == hipErrorInvalidHandle);
  CHECK(hipEventDestroy(nullptr) == hipErrorInvalidHandle);
}
