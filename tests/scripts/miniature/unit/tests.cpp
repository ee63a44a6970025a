// A few tests with the real suite's kinds of names and tags. Variables make them go wrong:
//
//   MISHAP                     what happens, in the test MISHAP_IN or else in Unit_min;
//                              MISHAP_CASE and MISHAP_GPU narrow it
//   KILL_RUN_IN, _BEFORE       a test in or before whose case ctest or run-tests is killed too
//   DIE_BEFORE                 a test before whose case this process alone is killed
//   PEER                       "works" or "function-absent"; otherwise there is no second GPU
//   MEET                       how many cases of Unit_ahead have to start before any ends
//   RACE_AHEAD                 a case that is wrong at once, but only when it runs ahead
//   TRACE, SEEDS               files to which each case adds what it did, and its seed
//   PHASES                     a file to which each of [many] adds its phase, as it starts and ends
#include <unistd.h>

#include <atomic>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "cts/gpu/device.hpp"
#include "cts/runner/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/case.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

std::string variable(const char* name, const std::string& otherwise = "") {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

void append(const char* file, const std::string& line) {
  std::ofstream(variable(file), std::ios::app) << line + '\n';
}

void kill_run() {
  kill(getppid(), SIGKILL);
  std::raise(SIGKILL);
}

Outcome meet(const std::string& mishap) {
  static std::atomic<bool> spoiled = false;  // as HIP is after some errors
  if (mishap == "hip-error") spoiled = true;
  if (spoiled) throw DeviceError("illegal memory access");
  if (mishap == "killed") std::raise(SIGKILL);
  if (mishap == "abort" || (mishap == "abort-ahead" && is_running_ahead())) std::abort();
  if (mishap == "hang") pause();
  if (mishap == "no-memory") throw std::bad_alloc();
  if (mishap == "dies-on-exit") std::atexit([] { std::raise(SIGKILL); });
  return mishap == "wrong" ? failed(FailureKind::wrong_return, "lane 3 is wrong") : passed(1);
}

Outcome evaluate(const std::string& test, const std::string& name, std::uint64_t seed) {
  if (device_if_present() == nullptr) throw NoDevice("the GPU has fallen off the bus");
  if (variable("KILL_RUN_IN") == test) kill_run();
  if (test == "Unit_peer" && variable("PEER") != "works") {
    return variable("PEER").empty() ? skipped(Reason::no_peer, "needs two GPUs")
                                    : skipped(Reason::function_absent, "HIP lacks it");
  }
  static std::atomic<int> started = 0;
  if (test == "Unit_ahead" && ++started < std::stoi(variable("MEET", "0"))) {
    while (started < std::stoi(variable("MEET"))) usleep(1000);
  }
  if (variable("RACE_AHEAD") == name && is_running_ahead()) return meet("wrong");
  usleep(std::stoi(variable("CASE_MILLISECONDS", "0")) * 1000);
  const std::string gpu = std::to_string(options().device_index);
  const bool is_here = variable("MISHAP_IN", "Unit_min") == test &&
                       variable("MISHAP_CASE", name) == name && variable("MISHAP_GPU", gpu) == gpu;
  append("TRACE", concat(test, '\t', is_here ? variable("MISHAP", "passed") : "passed"));
  append("SEEDS", std::to_string(seed));
  return meet(is_here ? variable("MISHAP") : "");
}

void cases(std::initializer_list<const char*> names) {
  const std::string test = Catch::getResultCapture().getCurrentTestName();
  if (test.empty()) return;  // a rehearsal, for --compiler
  if (variable("KILL_RUN_BEFORE") == test) kill_run();
  if (variable("DIE_BEFORE") == test) std::raise(SIGKILL);
  for (const char* const name : names) {
    run_case(Parameters().add_word("name", name),
             [&](std::uint64_t seed) { return evaluate(test, name, seed); });
  }
  finish_test();
}

TEMPLATE_TEST_CASE("Unit_add", "[atomics][atomicAdd][rmw]", int, unsigned long, float) {
  cases({"only"});
}

TEST_CASE("Unit_add_system", "[atomics][atomicAdd_system][rmw]") { cases({"only"}); }

TEST_CASE("Unit_min", "[atomics][atomicMin]") { cases({"only"}); }

TEST_CASE("Unit_peer", "[atomics][multigpu]") { cases({"only"}); }

TEST_CASE("Unit_slow", "[atomics][.benchmark]") { cases({"only"}); }

TEST_CASE("Unit_long", "[atomics][.]") { cases({"a", "b", "c", "d", "e"}); }

TEST_CASE("Unit_ahead", "[atomics][.]") {
  for (const char* const name : {"a", "b", "c", "d", "e"}) {
    run_case(Parameters().add_word("name", name), {[] {}, [] {}}, Runs::ahead,
             [name](std::uint64_t seed) { return evaluate("Unit_ahead", name, seed); });
  }
  finish_test();
}

class OneOfMany : public Catch::ITestInvoker {
 public:
  // Every 25th belongs to one of the later phases.
  explicit OneOfMany(int number)
      : name(concat("Many_", number)), phase(number % 25 == 0 ? number / 25 % 3 + 1 : 0) {}

  void invoke() const override {
    add_case("first", Runs::ahead);
    if (phase > 0) add_case("later", Runs(phase));
    finish_test();
  }

  void add_case(const char* word, Runs runs) const {
    run_case(Parameters().add_word("name", word), {[] {}, [] {}}, runs, [=, this](auto seed) {
      const std::string state = concat(phase, is_running_ahead() ? " ahead" : " in turn");
      append("PHASES", state);
      usleep(500);
      append("PHASES", state);
      return evaluate(name, word, seed);
    });
  }

  std::string name;
  int phase;
};

// Enough for several groups.
[[maybe_unused]] const bool registered = [] {
  for (int number = 0; number < 1000; ++number) {
    const Catch::AutoReg test(Catch::Detail::make_unique<OneOfMany>(number),
                              CATCH_INTERNAL_LINEINFO, {}, {OneOfMany(number).name, "[.many]"});
  }
  return true;
}();

}  // namespace

const Device* device_if_present() {
  static const std::string simulated = variable("HIPSIM_ARCH");
  static const Device device = {.index = options().device_index,
                                .name = "Fake GPU",
                                .target = simulated.empty() ? "gfx942" : simulated,
                                .simulated = !simulated.empty(),
                                .pci_address = concat("0000:0", options().device_index, ":00.0")};
  return variable("DEAD_GPU") == std::to_string(device.index) ? nullptr : &device;
}

// GPUS has a digit for each.
GpuPool gpu_pool() {
  GpuPool pool = {.indices = {}, .all_peers = variable("NO_PEERS").empty()};
  for (const char digit : variable("GPUS")) pool.indices.push_back(digit - '0');
  return pool;
}

}  // namespace cts
