#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <future>
#include <list>

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/turn.hpp"
#include "cts/random.hpp"
#include "runner/ahead.hpp"

namespace cts {
namespace {

using namespace std::chrono_literals;

// Whether a kernel may start beside those. If not, it has to once they have ended.
bool starts_beside(std::initializer_list<GpuTurn::Kind> running, GpuTurn::Kind kind) {
  std::list<GpuTurn> turns(running.begin(), running.end());
  const auto start = std::async(std::launch::async, [kind] { const GpuTurn turn(kind); });
  const bool started = start.wait_for(500ms) == std::future_status::ready;
  turns.clear();
  return started;
}

TEST_CASE("Blocks that wait for each other always find room") {
  CHECK_FALSE(starts_beside({GpuTurn::large}, GpuTurn::meeting));
  CHECK_FALSE(starts_beside({GpuTurn::meeting}, GpuTurn::large));
  CHECK_FALSE(starts_beside({GpuTurn::meeting, GpuTurn::meeting}, GpuTurn::meeting));
}

TEST_CASE("Other kernels do not wait") {
  CHECK(starts_beside({GpuTurn::meeting}, GpuTurn::meeting));
  CHECK(starts_beside({GpuTurn::large, GpuTurn::large}, GpuTurn::large));
  CHECK(starts_beside({GpuTurn::meeting, GpuTurn::meeting}, GpuTurn::small));
}

TEST_CASE("Copies through a thread's pinned memory arrive whole") {
  constexpr std::size_t mib = 1 << 20;
  const std::size_t bytes = GENERATE_COPY(values({8UL, 3 * mib, 4 * mib, 9 * mib + 8}));
  Random random(bytes);
  const std::vector sent = {random_bytes(bytes, random), random_bytes(bytes, random)};
  std::vector<std::vector<unsigned char>> received;
  static Ahead& ahead = *new Ahead;  // its thread outlives the test
  std::vector<Ahead::Test> tests(1);
  tests[0].jobs.emplace_back(Parameters(), [&](std::uint64_t /*seed*/) {
    static Buffer buffers[2];
    for (const int index : {0, 1}) buffers[index].upload(sent[index]);
    for (const Buffer& buffer : buffers) received.push_back(buffer.download<unsigned char>(bytes));
    return passed();
  });
  ahead.add_group(std::move(tests), 1);
  ahead.wait();
  ahead.take_oldest();
  CHECK((received == sent));
}

}  // namespace
}  // namespace cts
