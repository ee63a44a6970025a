// scenes NAME: a small HIP program for each thing that hipsim does beneath AMD's runtime.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <numeric>
#include <vector>

#include <hip/hip_runtime.h>
// This needs the header above.
#include <hip/hip_cooperative_groups.h>

namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::printf("wrong: %s\n", what);
  std::exit(1);
}

#define REQUIRE(...) require(__VA_ARGS__, #__VA_ARGS__)
#define REQUIRE_HIP(...) require((__VA_ARGS__) == hipSuccess, #__VA_ARGS__)

constexpr unsigned threads = 256;

__global__ void take_tickets(unsigned* counter, unsigned* tickets) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  // The atomic optimizer leaves an exchange to each lane.
  tickets[thread] = atomicExch(counter, thread + 1);
}

__global__ void add_from_scratch(unsigned* words) {
  volatile unsigned table[64];
  for (unsigned index = 0; index < 64; ++index) table[index] = index;
  words[threadIdx.x] += table[words[threadIdx.x] % 64];
}

// In each round, every block takes the next block's word, and adds 1.
__global__ void pass_around(unsigned* words, unsigned rounds) {
  const auto grid = cooperative_groups::this_grid();
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned word = words[(blockIdx.x + 1) % gridDim.x];
    grid.sync();
    if (threadIdx.x == 0) words[blockIdx.x] = word + 1;
    grid.sync();
  }
}

__global__ void tell_wave_size() { printf("%d\n", static_cast<int>(warpSize)); }
__global__ void greet() { printf("hello from lane %u, %s\n", unsigned{threadIdx.x}, "with text"); }
__global__ void insist(int value) { assert(value == 42); }
__global__ void store(unsigned* word) { *word = 1; }

unsigned* allocate(std::size_t words) {
  unsigned* pointer = nullptr;
  REQUIRE_HIP(hipMalloc(&pointer, words * sizeof(unsigned)));
  return pointer;
}

void print_schedule() {
  unsigned* const words = allocate(threads + 1);
  REQUIRE_HIP(hipMemset(words, 0, (threads + 1) * sizeof(unsigned)));
  take_tickets<<<threads / 64, 64>>>(words, words + 1);
  unsigned tickets[threads + 1];
  REQUIRE_HIP(hipMemcpy(tickets, words, sizeof tickets, hipMemcpyDeviceToHost));
  unsigned sum = 0;
  std::printf("schedule:");
  for (const unsigned ticket : tickets) {
    std::printf(" %u", ticket);
    sum += ticket;
  }
  std::printf("\n");
  REQUIRE(sum == threads * (threads + 1) / 2);
  // A lane that is left out can keep its own ticket, and then the sum is still right.
  for (unsigned thread = 1; thread <= threads; ++thread) REQUIRE(tickets[thread] != thread);
}

// Large enough for the runtime to pin the memory rather than stage it.
void copy_and_fill() {
  constexpr std::size_t bytes = (1 << 20) + 3;
  static unsigned char sent[bytes];
  static unsigned char received[bytes];
  for (std::size_t index = 0; index < bytes; ++index) sent[index] = index % 251;
  auto* const buffer = reinterpret_cast<unsigned char*>(allocate(bytes));
  REQUIRE_HIP(hipMemcpy(buffer, sent, bytes, hipMemcpyHostToDevice));
  REQUIRE_HIP(hipMemcpy(buffer + bytes, buffer, bytes, hipMemcpyDeviceToDevice));
  REQUIRE_HIP(hipMemset(buffer + bytes + 5, 7, 1001));
  REQUIRE_HIP(hipMemcpy(received, buffer + bytes, bytes, hipMemcpyDeviceToHost));
  std::memset(sent + 5, 7, 1001);
  REQUIRE(std::memcmp(sent, received, bytes) == 0);
}

// The second stream waits for the first despite its priority, and both work on registered memory.
void use_streams() {
  alignas(4096) static unsigned words[1024] = {3};
  unsigned* on_device = nullptr;
  REQUIRE_HIP(hipHostRegister(words, sizeof words, hipHostRegisterMapped));
  REQUIRE_HIP(hipHostGetDevicePointer(reinterpret_cast<void**>(&on_device), words, 0));
  hipStream_t streams[2];
  hipEvent_t events[2];
  for (const int index : {0, 1}) {
    REQUIRE_HIP(hipStreamCreateWithPriority(&streams[index], hipStreamNonBlocking, -index));
    REQUIRE_HIP(hipEventCreate(&events[index]));
    if (index == 1) REQUIRE_HIP(hipStreamWaitEvent(streams[1], events[0], 0));
    add_from_scratch<<<1, 64, 0, streams[index]>>>(on_device);
    REQUIRE_HIP(hipEventRecord(events[index], streams[index]));
  }
  REQUIRE_HIP(hipEventSynchronize(events[1]));
  REQUIRE(words[0] == 12);
  float milliseconds = 0;
  REQUIRE_HIP(hipEventElapsedTime(&milliseconds, events[0], events[1]));
  REQUIRE(milliseconds > 0 && milliseconds < 60000);
  REQUIRE_HIP(hipHostUnregister(words));
}

// The first grid is the largest that HIP allows. The second needs the barrier to be set up anew.
void cooperate() {
  int units = 0;
  int blocks_in_a_unit = 0;
  REQUIRE_HIP(hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, 0));
  REQUIRE_HIP(
      hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_in_a_unit, pass_around, threads, 0));
  for (const unsigned blocks : {static_cast<unsigned>(units * blocks_in_a_unit), 3U}) {
    unsigned* words = allocate(blocks);
    unsigned rounds = 3;
    std::vector<unsigned> values(blocks);
    std::iota(values.begin(), values.end(), 0);
    REQUIRE_HIP(hipMemcpy(words, values.data(), blocks * sizeof *words, hipMemcpyHostToDevice));
    void* arguments[] = {static_cast<void*>(&words), &rounds};
    REQUIRE_HIP(hipLaunchCooperativeKernel(pass_around, blocks, threads, arguments, 0, nullptr));
    REQUIRE_HIP(hipMemcpy(values.data(), words, blocks * sizeof *words, hipMemcpyDeviceToHost));
    for (unsigned block = 0; block < blocks; ++block) {
      REQUIRE(values[block] == (block + rounds) % blocks + rounds);
    }
  }
}

void store_through_pool(unsigned* result, hipStream_t stream) {
  void* word = nullptr;
  REQUIRE_HIP(hipMallocAsync(&word, sizeof *result, stream));
  store<<<1, 1, 0, stream>>>(static_cast<unsigned*>(word));
  REQUIRE_HIP(hipMemcpyAsync(result, word, sizeof *result, hipMemcpyDeviceToHost, stream));
  REQUIRE_HIP(hipFreeAsync(word, stream));
}

// A stream and a graph each have a pool of their own.
void use_pools() {
  unsigned results[2] = {};
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  REQUIRE_HIP(hipStreamCreate(&stream));
  store_through_pool(&results[0], stream);
  REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  store_through_pool(&results[1], stream);
  REQUIRE_HIP(hipStreamEndCapture(stream, &graph));
  REQUIRE_HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  REQUIRE_HIP(hipGraphLaunch(executable, stream));
  REQUIRE_HIP(hipStreamSynchronize(stream));
  REQUIRE(results[0] == 1 && results[1] == 1);
}

void mask_compute_units() {
  hipStream_t stream = nullptr;
  const unsigned mask = 1;
  REQUIRE_HIP(hipExtStreamCreateWithCUMask(&stream, 1, &mask));
}

void print_device() {
  hipDeviceProp_t properties{};
  REQUIRE_HIP(hipGetDeviceProperties(&properties, 0));
  std::printf("%s, %s, %d lanes, %d units, %zu bytes of LDS\n", properties.name,
              properties.gcnArchName, properties.warpSize, properties.multiProcessorCount,
              properties.sharedMemPerBlock);
}

constexpr struct {
  const char* name;
  void (*play)();
} scenes[] = {
    {"device", print_device},
    {"schedule", print_schedule},
    {"copies", copy_and_fill},
    {"streams", use_streams},
    {"cooperate", cooperate},
    {"uncooperative", [] { pass_around<<<2, 64>>>(allocate(2), 1); }},
    {"pools", use_pools},
    {"mask", mask_compute_units},
    {"wave", [] { tell_wave_size<<<1, 1>>>(); }},
    {"printf", [] { greet<<<1, 2>>>(); }},
    {"assert", [] { insist<<<1, 1>>>(41); }},
    {"wild", [] { store<<<1, 1>>>(reinterpret_cast<unsigned*>(0x1230)); }},
};

}  // namespace

int main(int count, char** arguments) {
  for (int index = 1; index < count; ++index) {
    bool known = false;
    for (const auto& scene : scenes) {
      if (std::strcmp(arguments[index], scene.name) != 0) continue;
      known = true;
      scene.play();
    }
    REQUIRE(known);
    REQUIRE_HIP(hipDeviceSynchronize());
  }
}
