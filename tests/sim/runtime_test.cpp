// The HIP calls: streams, devices, the host beside a kernel, and the errors that HIP documents.
#include <algorithm>
#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <thread>

#include "kernels.hpp"
#include "support.hpp"

namespace {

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
#ifdef hipStreamLegacy
  CHECK_FALSE(interleave(hipStreamLegacy, blocking));
#endif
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

TEST_CASE("Attributes agree with the device's properties") {
  const hipDeviceProp_t properties = device_properties();
  const auto attribute = [](hipDeviceAttribute_t name) {
    int value = 0;
    REQUIRE_HIP(hipDeviceGetAttribute(&value, name, 0));
    return value;
  };
  CHECK(attribute(hipDeviceAttributeComputeCapabilityMajor) == properties.major);
  CHECK(attribute(hipDeviceAttributeComputeCapabilityMinor) == properties.minor);
  CHECK(attribute(hipDeviceAttributeMaxBlockDimZ) == properties.maxThreadsDim[2]);
  CHECK(attribute(hipDeviceAttributeMaxGridDimX) == properties.maxGridSize[0]);
  CHECK(attribute(hipDeviceAttributeMaxThreadsPerMultiProcessor) ==
        properties.maxThreadsPerMultiProcessor);
}

TEST_CASE("A stream knows its device, and is not capturing") {
  REQUIRE_HIP(hipSetDevice(1));
  const Stream stream(hipStreamDefault);
  CHECK(hipGetStreamDeviceId(nullptr) == 1);
  CHECK(hipGetStreamDeviceId(hipStreamPerThread) == 1);
  REQUIRE_HIP(hipSetDevice(0));
  CHECK(hipGetStreamDeviceId(stream) == 1);
  int device = 0;
  CHECK(hipGetStreamDeviceId(reinterpret_cast<hipStream_t>(&device)) == -1);
#if HIP_VERSION_MAJOR >= 6
  REQUIRE_HIP(hipStreamGetDevice(stream, &device));
  CHECK(device == 1);
#endif
  hipStreamCaptureStatus status = hipStreamCaptureStatusActive;
  REQUIRE_HIP(hipStreamIsCapturing(stream, &status));
  CHECK(status == hipStreamCaptureStatusNone);
}

// In a process of its own, since these streams stay and change which others share a hardware queue.
TEST_CASE("streams of threads", "[.]") {
  const DeviceArray<u32> flag(1);
  REQUIRE_HIP(launch(wait_for_word, {.stream = hipStreamPerThread}, flag));
  CHECK(hipStreamQuery(hipStreamPerThread) == hipErrorNotReady);
  CHECK(hipStreamQuery(nullptr) == hipErrorNotReady);
  std::thread([&] {
    static_cast<void>(launch(store_word, {.stream = hipStreamPerThread}, flag, 1));
  }).join();
  CHECK(hipStreamSynchronize(hipStreamPerThread) == hipSuccess);
  CHECK(hipStreamDestroy(hipStreamPerThread) == hipErrorInvalidHandle);
}

TEST_CASE("Each thread has a stream of its own") {
  const Process process = run_test("streams of threads", "--max-instructions 100000");
  CAPTURE(process.output);
  CHECK(process.status == 0);
}

TEST_CASE("A copy of rows leaves the gaps between them alone") {
  const std::vector<u8> host{1, 2, 3, 4, 5, 6, 7, 8};
  const DeviceArray<u8> wide(10);
  REQUIRE_HIP(hipMemcpy2D(wide, 4, host.data(), 3, 2, 3, hipMemcpyHostToDevice));
  CHECK(wide.read() == std::vector<u8>{1, 2, 0, 0, 4, 5, 0, 0, 7, 8});
  const DeviceArray<u8> column(3);
  REQUIRE_HIP(hipMemcpy2DAsync(column, 1, wide + 1, 4, 1, 3, hipMemcpyDeviceToDevice, nullptr));
  CHECK(column.read() == std::vector<u8>{2, 5, 8});

  CHECK(hipMemcpy2D(wide, 1, column, 2, 2, 1, hipMemcpyDefault) == hipErrorInvalidPitchValue);
  CHECK(hipMemcpy2D(wide, 5, column, 1, 1, 3, hipMemcpyDefault) == hipErrorInvalidValue);
  CHECK(hipMemcpy2D(wide, u64{1} << 63, column, 1, 1, 3, hipMemcpyDefault) == hipErrorInvalidValue);
}

TEST_CASE("A fill counts elements of its own width") {
  const DeviceArray<u32> words(7);
  REQUIRE_HIP(hipMemsetD32(words, 0x01020304, 6));
  REQUIRE_HIP(hipMemsetD32Async(words, 0x05060708, 5, nullptr));
  REQUIRE_HIP(hipMemsetD16(words, 0x1112, 7));
  REQUIRE_HIP(hipMemsetD16Async(words, 0x1314, 5, nullptr));
  REQUIRE_HIP(hipMemsetD8(words, 0x21, 5));
  REQUIRE_HIP(hipMemsetD8Async(words, 0x22, 3, nullptr));
  CHECK(words.read() == std::vector<u32>{0x21222222, 0x13141321, 0x11121314, 0x05061112, 0x05060708,
                                         0x01020304, 0});
  CHECK(hipMemsetD32(words, 0, 8) == hipErrorInvalidValue);
  CHECK(hipMemsetD32(words, 0, (u64{1} << 62) + 1) == hipErrorInvalidValue);
}

TEST_CASE("hipMemcpyWithStream waits for its stream") {
  const Stream stream(hipStreamNonBlocking);
  const DeviceArray<u32> words(2);
  REQUIRE_HIP(launch(store_word, {.stream = stream}, words, 5));
  REQUIRE_HIP(hipMemcpyWithStream(words + 1, words, 4, hipMemcpyDeviceToDevice, stream));
  CHECK(hipStreamQuery(stream) == hipSuccess);
  CHECK(words.read() == std::vector<u32>{5, 5});
}

TEST_CASE("A stream frees memory only when it gets there") {
  const Stream stream(hipStreamNonBlocking);
  const DeviceArray<u32> flag(1);
  const DeviceArray<u32> out(1);
  void* memory = nullptr;
  REQUIRE_HIP(hipMallocAsync(&memory, 4, stream));
  u32* const word = static_cast<u32*>(memory);
  REQUIRE_HIP(launch(wait_for_word, {.stream = stream}, flag));
  REQUIRE_HIP(launch(store_word, {.stream = stream}, word, 9));
  REQUIRE_HIP(launch(copy_word, {.stream = stream}, word, out));
  REQUIRE_HIP(hipFreeAsync(word, stream));
  CHECK(hipFreeAsync(word, stream) == hipErrorInvalidValue);
  CHECK(hipFreeAsync(out + 1, stream) == hipErrorInvalidValue);
  run(store_word, {}, flag, 1);
  CHECK(out.read()[0] == 9);
  CHECK(hipFree(word) == hipErrorInvalidValue);
}

TEST_CASE("Freed memory outlasts the kernels that are running") {
  const Stream stream(hipStreamNonBlocking);
  void* word = nullptr;
  REQUIRE_HIP(hipMallocAsync(&word, 4, nullptr));
  REQUIRE_HIP(hipMemset(word, 0, 4));
  REQUIRE_HIP(hipDeviceSynchronize());
  const DeviceArray<u32> tickets(6400);
  REQUIRE_HIP(launch(take_tickets, {1, 64, 0, stream}, static_cast<u32*>(word), tickets, 100));
  REQUIRE_HIP(hipFreeAsync(word, nullptr));
  REQUIRE_HIP(hipDeviceSynchronize());
  CHECK(std::ranges::max(tickets.read()) == 6399);
  CHECK(hipFree(word) == hipErrorInvalidValue);
}

TEST_CASE("A cooperative launch may be exactly as large as the occupancy says") {
  const int threads = GENERATE(65, 1024);
  const void* const kernel = reinterpret_cast<const void*>(swap_across_grid);
  int each = 0;
  REQUIRE_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&each, kernel, threads, 0,
                                                                    hipOccupancyDefault));
  int blocks = 0;
  int suggested = 0;
  REQUIRE_HIP(hipOccupancyMaxPotentialBlockSize(&blocks, &suggested, kernel, 0, threads));
  CHECK(suggested == threads);
  REQUIRE(blocks == each * device_properties().multiProcessorCount);

  const DeviceArray<u32> words(2UL * blocks);
  u32* pointer = words;
  void* arguments[] = {static_cast<void*>(&pointer)};
  CHECK(hipLaunchCooperativeKernel(kernel, blocks + 1, threads, arguments, 0, nullptr) ==
        hipErrorCooperativeLaunchTooLarge);
  static_cast<void>(hipGetLastError());
  REQUIRE_HIP(hipLaunchCooperativeKernel(kernel, blocks, threads, arguments, 0, nullptr));
  CHECK(words.read()[blocks] == static_cast<u32>(blocks));
}

TEST_CASE("Occupancy follows the number of compute units") {
  const Process process = run_test("A cooperative launch may be exactly*", "--compute-units 3");
  CAPTURE(process.output);
  CHECK(process.status == 0);
}

TEST_CASE("Questions about a kernel respect its limits") {
  const void* const kernel = reinterpret_cast<const void*>(at_most_64_threads);
  const int lds = static_cast<int>(device_properties().sharedMemPerBlock);
  const auto active = [&](int threads, std::size_t bytes) {
    int blocks = -1;
    REQUIRE_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, bytes));
    return blocks;
  };
  CHECK(active(64, lds) > 0);
  CHECK(active(65, 0) == 0);
  CHECK(active(64, u64{1} << 32) == 0);
  int blocks = 0;
  int threads = 0;
  REQUIRE_HIP(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel, 0, 0));
  CHECK(threads == 64);
  CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 0, 0) ==
        hipErrorInvalidValue);
  constexpr auto dynamic_size = hipFuncAttributeMaxDynamicSharedMemorySize;
  CHECK(hipFuncSetAttribute(kernel, dynamic_size, lds) == hipSuccess);
  CHECK(hipFuncSetAttribute(kernel, dynamic_size, lds + 1) == hipErrorInvalidValue);
  CHECK(hipFuncSetAttribute(kernel, hipFuncAttributePreferredSharedMemoryCarveout, 101) ==
        hipErrorInvalidValue);
}
