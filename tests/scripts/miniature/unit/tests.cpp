// A few tests with the real suite's kinds of names and tags. MISHAP makes one of them go wrong.
#include <unistd.h>

#include <catch2/catch_template_test_macros.hpp>
#include <csignal>
#include <cstdlib>

#include "cts/gpu/device.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/run_case.hpp"

namespace cts {
namespace {

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

Outcome meet_mishap() {
  const std::string mishap = variable("MISHAP");
  if (mishap == "killed") std::raise(SIGKILL);
  if (mishap == "hang") pause();
  return mishap == "wrong" ? failed(FailureKind::wrong_return, "lane 3 is wrong") : passed(1);
}

void only_case(Outcome (*body)()) {
  run_case(Parameters().add_word("name", "only"), [body](std::uint64_t) { return body(); });
  finish_test();
}

Outcome pass() { return passed(1); }

TEMPLATE_TEST_CASE("Unit_add", "[atomics][atomicAdd][rmw]", int, unsigned long, float) {
  only_case(pass);
}

TEST_CASE("Unit_add_system", "[atomics][atomicAdd_system][rmw]") { only_case(pass); }

TEST_CASE("Unit_min", "[atomics][atomicMin]") { only_case(meet_mishap); }

TEST_CASE("Unit_peer", "[atomics][multigpu]") {
  only_case([] { return skipped(Reason::no_peer, "needs two GPUs"); });
}

TEST_CASE("Unit_slow", "[atomics][.benchmark]") { only_case(pass); }

}  // namespace

const Device* device_if_present() {
  static const std::string simulated = variable("HIPSIM_ARCH");
  static const Device device = {.index = options().device_index,
                                .name = "Fake GPU",
                                .target = simulated.empty() ? "gfx942" : simulated,
                                .simulated = !simulated.empty()};
  return &device;
}

// GPUS has a digit for each.
GpuPool gpu_pool() {
  GpuPool pool = {.indices = {}, .all_peers = variable("NO_PEERS").empty()};
  for (const char digit : variable("GPUS")) pool.indices.push_back(digit - '0');
  return pool;
}

}  // namespace cts
