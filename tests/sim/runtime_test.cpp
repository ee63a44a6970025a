// The HIP calls: streams, devices, the host beside a kernel, and the errors that HIP documents.
#include <algorithm>
#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <thread>

#include "kernels.hpp"
#include "support.hpp"

namespace {

class Stream {
 public:
  explicit Stream(unsigned flags) { REQUIRE_HIP(hipStreamCreateWithFlags(&handle_, flags)); }
  Stream(const Stream&) = delete;
  ~Stream() { static_cast<void>(hipStreamDestroy(handle_)); }

  operator hipStream_t() const { return handle_; }

 private:
  hipStream_t handle_ = nullptr;
};

bool overlap(const std::vector<u32>& a, const std::vector<u32>& b) {
  return std::ranges::min(a) < std::ranges::max(b) && std::ranges::min(b) < std::ranges::max(a);
}

}  // namespace

TEST_CASE("The device says that it is simulated") {
  const hipDeviceProp_t properties = device_properties();
  CHECK(std::string(properties.name).starts_with("hipsim"));
  const bool instinct = architecture().starts_with("gfx9");
  CHECK(properties.gcnArchName == architecture() + (instinct ? ":sramecc+:xnack-" : ""));
  CHECK(properties.warpSize == (instinct ? 64 : 32));
  u32 link = 0;
  u32 hops = 0;
  REQUIRE_HIP(hipExtGetLinkTypeAndHopCount(0, 1, &link, &hops));
  CHECK(link == (instinct ? 4 : 2));
}

TEST_CASE("Fresh memory is not zero") {
  u32* fresh = nullptr;
  REQUIRE_HIP(hipMalloc(&fresh, 4));
  const DeviceArray<u32> out(1);
  run(copy_word, {}, fresh, out);
  CHECK(out.read()[0] != 0);
  run(read_shared, {.shared_bytes = 4}, 0, out);
  CHECK(out.read()[0] != 0);
  REQUIRE_HIP(hipFree(fresh));
}

TEST_CASE("Each device has its own copy of a variable") {
  REQUIRE_HIP(hipSetDevice(1));
  const u32 seven = 7;
  REQUIRE_HIP(hipMemcpyToSymbol(counter_symbol(), &seven, 4, 4, hipMemcpyHostToDevice));
  for (const int device : {1, 0}) {
    REQUIRE_HIP(hipSetDevice(device));
    run(bump_counter_through_pointer, {});
    std::vector<u32> counters(2);
    REQUIRE_HIP(hipMemcpyFromSymbol(counters.data(), counter_symbol(), 8, 0, hipMemcpyDefault));
    CHECK(counters == std::vector<u32>{40, device == 0 ? 51U : 8U});
  }
  CHECK(hipMemcpyToSymbol(counter_symbol(), &seven, 4, 5, hipMemcpyDefault) ==
        hipErrorInvalidValue);
  void* address = nullptr;
  CHECK(hipGetSymbolAddress(&address, static_cast<const void*>(&seven)) == hipErrorInvalidSymbol);
}

TEST_CASE("Kernels interleave unless their streams order them") {
  const Stream blocking(hipStreamDefault);
  const Stream other_blocking(hipStreamDefault);
  const Stream non_blocking(hipStreamNonBlocking);
  const auto interleave = [](hipStream_t one, hipStream_t other) {
    const DeviceArray<u32> counter(1);
    const DeviceArray<u32> first(6400);
    const DeviceArray<u32> second(6400);
    REQUIRE_HIP(launch(take_tickets, {1, 64, 0, one}, counter, first, 100));
    run(take_tickets, {1, 64, 0, other}, counter, second, 100);
    return overlap(first.read(), second.read());
  };
  CHECK(interleave(blocking, other_blocking));
  CHECK(interleave(nullptr, non_blocking));
  CHECK_FALSE(interleave(non_blocking, non_blocking));
  CHECK_FALSE(interleave(blocking, nullptr));
  CHECK_FALSE(interleave(nullptr, blocking));
  // The fifth stream, with the null one, has to share a hardware queue with that.
  const Stream fifth(hipStreamNonBlocking);
  CHECK(interleave(fifth, non_blocking));
  CHECK_FALSE(interleave(fifth, nullptr));
}

TEST_CASE("Kernels on two devices interleave on a peer's memory") {
  u32* counter = nullptr;
  REQUIRE_HIP(
      hipExtMallocWithFlags(reinterpret_cast<void**>(&counter), 4, hipDeviceMallocFinegrained));
  REQUIRE_HIP(hipMemset(counter, 0, 4));
  const DeviceArray<u32> first(6400);
  REQUIRE_HIP(hipSetDevice(1));
  const DeviceArray<u32> second(6400);
  REQUIRE_HIP(hipDeviceEnablePeerAccess(0, 0));
  CHECK(hipDeviceEnablePeerAccess(0, 0) == hipErrorPeerAccessAlreadyEnabled);
  REQUIRE_HIP(launch(take_tickets, {1, 64}, counter, second, 100));
  REQUIRE_HIP(hipSetDevice(0));
  run(take_tickets, {1, 64}, counter, first, 100);

  REQUIRE_HIP(hipSetDevice(1));
  const std::vector<u32> of_peer = second.read();
  CHECK(overlap(first.read(), of_peer));
  REQUIRE_HIP(hipDeviceDisablePeerAccess(0));
  REQUIRE_HIP(hipSetDevice(0));
  REQUIRE_HIP(hipFree(counter));
}

TEST_CASE("A kernel takes turns with a host thread") {
  const bool host_waits_in_hip = GENERATE(false, true);
  constexpr u32 rounds = 20;
  u32* counter = nullptr;
  REQUIRE_HIP(hipHostMalloc(&counter, 4, hipHostMallocCoherent));
  const std::atomic_ref shared(*counter);
  shared = 0;
  REQUIRE_HIP(launch(alternate_with_host, {}, counter, rounds));

  // Neither side can go on until the other has.
  std::thread partner([&] {
    for (u32 round = 0; round < rounds; ++round) {
      ++shared;
      while (shared % 2 != 0) std::this_thread::yield();
    }
  });
  if (host_waits_in_hip) CHECK(hipDeviceSynchronize() == hipSuccess);
  partner.join();
  CHECK(shared == 2 * rounds);
  REQUIRE_HIP(hipHostFree(counter));
}

TEST_CASE("A launch returns before its kernel ends") {
  const Stream waiting(hipStreamNonBlocking);
  const DeviceArray<u32> flag(1);
  REQUIRE_HIP(launch(wait_for_word, {.stream = waiting}, flag));
  CHECK(hipStreamQuery(waiting) == hipErrorNotReady);
  REQUIRE_HIP(launch(store_word, {}, flag, 1));
  hipError_t state = hipErrorNotReady;
  while (state == hipErrorNotReady) state = hipStreamQuery(waiting);
  CHECK(state == hipSuccess);
}

TEST_CASE("Launch limits hold") {
  const std::size_t lds = (architecture() == "gfx950" ? 160UL : 64UL) * 1024;
  CHECK(launch(at_most_64_threads, {1, 64, lds}) == hipSuccess);
  CHECK(launch(at_most_64_threads, {1, 65}) == hipErrorLaunchFailure);
  CHECK(launch(at_most_64_threads, {1, 64, lds + 1}) == hipErrorInvalidValue);
  CHECK(launch(trap, {1, {32, 33}}) == hipErrorInvalidConfiguration);
  CHECK(launch(trap, {0, 1}) == hipErrorInvalidConfiguration);
  CHECK(launch(trap, {1U << 22, 1024}) == hipErrorInvalidConfiguration);
  CHECK(launch(+[] {}, {}) == hipErrorInvalidDeviceFunction);
  CHECK(hipGetLastError() == hipErrorInvalidDeviceFunction);
  CHECK(hipGetLastError() == hipSuccess);
}

TEST_CASE("Memory calls reject what HIP does not allow") {
  const DeviceArray<u32> two(2);
  u32 host[3] = {};
  void* pointer = nullptr;
  CHECK(hipMemcpy(two, host, 12, hipMemcpyHostToDevice) == hipErrorInvalidValue);
  CHECK(hipMemcpy(two, host, 8, hipMemcpyDeviceToHost) == hipErrorInvalidMemcpyDirection);
  CHECK(hipMemset(two, 0, 9) == hipErrorInvalidValue);
  CHECK(hipMemset(host, 0, 4) == hipErrorInvalidValue);
  CHECK(hipFree(two + 1) == hipErrorInvalidValue);
  CHECK(hipHostFree(two) == hipErrorInvalidValue);
  CHECK(hipHostUnregister(host) == hipErrorHostMemoryNotRegistered);
  CHECK(hipMemPrefetchAsync(two, 8, 0, nullptr) == hipErrorInvalidValue);
  CHECK(hipMalloc(&pointer, u64{1} << 50) == hipErrorOutOfMemory);
  CHECK(hipSetDevice(2) == hipErrorInvalidDevice);
}
