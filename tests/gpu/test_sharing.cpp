#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <future>
#include <list>

#include "cts/random.hpp"
#include "on_device.hpp"

namespace cts {
namespace {

using namespace std::chrono_literals;

// Whether a kernel may start beside those. If not, it has to once they have ended.
bool starts_beside(std::initializer_list<LaunchSlots::Kind> running, LaunchSlots::Kind kind) {
  LaunchSlots slots;
  std::list<LaunchSlots::Slot> taken;
  for (const LaunchSlots::Kind other : running) taken.emplace_back(slots, other);
  const auto start =
      std::async(std::launch::async, [&] { const LaunchSlots::Slot slot(slots, kind); });
  const bool started = start.wait_for(500ms) == std::future_status::ready;
  taken.clear();
  return started;
}

TEST_CASE("Blocks that wait for each other always find room") {
  CHECK_FALSE(starts_beside({LaunchSlots::large}, LaunchSlots::meeting));
  CHECK_FALSE(starts_beside({LaunchSlots::meeting}, LaunchSlots::large));
  CHECK_FALSE(starts_beside({LaunchSlots::meeting, LaunchSlots::meeting}, LaunchSlots::meeting));
}

TEST_CASE("Only a few large kernels slow each other down") {
  constexpr auto large = LaunchSlots::large;
  CHECK_FALSE(starts_beside({large, large, large, large}, large));
}

TEST_CASE("Other kernels do not wait") {
  CHECK(starts_beside({LaunchSlots::meeting}, LaunchSlots::meeting));
  CHECK(starts_beside({LaunchSlots::large, LaunchSlots::large}, LaunchSlots::large));
  CHECK(starts_beside({LaunchSlots::meeting, LaunchSlots::meeting}, LaunchSlots::small));
}

TEST_CASE("Copies through a thread's pinned memory arrive whole") {
  constexpr std::size_t mib = 1 << 20;
  const std::size_t bytes = GENERATE_COPY(values({8UL, 3 * mib, 4 * mib, 9 * mib + 8}));
  Random random(bytes);
  const std::vector sent = {random_bytes(bytes, random), random_bytes(bytes, random)};
  std::vector<std::vector<unsigned char>> received;
  test_context().shares_gpu = true;
  Gpu& gpu = test_gpu();
  gpu.upload(gpu.buffer("first"), sent[0]);
  gpu.upload(gpu.buffer("second"), sent[1]);
  for (const char* name : {"first", "second"}) {
    received.push_back(gpu.download<unsigned char>(gpu.buffer(name), bytes));
  }
  CHECK((received == sent));
}

}  // namespace
}  // namespace cts
