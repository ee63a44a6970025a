// A suite with the real runner and no GPU, whose tests end in every way that one can.
#include <unistd.h>

#include <catch2/catch_template_test_macros.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <thread>

#include "cts/embedded_file.hpp"
#include "cts/runner/scenario.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"
#include "fake_machine.hpp"

namespace cts {

// These two take the place of what the build generates for cts_runner, so that the tests do not
// depend on the toolchain or on the project's known issues.
const Toolchain& build_toolchain() {
  static const auto* const fake = new Toolchain{.compiler_vendor = "amd-clang",
                                                .compiler_version = "19.1.2",
                                                .flags = "-O3 -mcumode",
                                                .hip_version = "6.3.42",
                                                .architectures = {"gfx90a", "gfx942"}};
  return *fake;
}

std::span<const EmbeddedFile> project_known_issues() {
  static constexpr EmbeddedFile file = {"known-issues.toml", R"(version = 1
[[issue]]
id = "built-in"
summary = "the project knows of this one"
evidence = "none needed"
tests = ["has a built-in issue"]
kinds = ["wrong-final"]
)"};
  return {&file, 1};
}

namespace {

// FAKE_DEVICE is "simulated", "none" or "forbidden"; anything else is a GPU.
Device open_device(const Options& options) {
  const std::string kind = variable("FAKE_DEVICE");
  if (kind == "forbidden") std::abort();
  if (kind == "none") throw NoDevice("the fake GPU is unplugged");
  return {.index = options.device_index,
          .name = "Fake GPU",
          .target = "gfx942:sramecc+:xnack-",
          .architecture = "gfx942",
          .runtime = "rocm",
          .runtime_version = "1.2",
          .driver_version = "3.4",
          .simulated = kind == "simulated",
          .wave_size = 32,
          .pci_address = "0000:c1:00.0",
          .uuid = "GPU-0123"};
}

void list(const Case& one) {
  list_cases([&](const Setup& /*setup*/) { return std::vector{one}; });
}

void gives(const std::string& name, const Outcome& outcome) {
  list(settled_case(named(name), outcome));
}

void does(const std::string& name, const std::function<Outcome(Context&, Seed)>& run) {
  list({named(name), {}, run});
}

void dies_in_the_middle(void (*die)()) {
  gives("before", passed(1));
  does("fatal", [=](Context&, Seed) {
    die();
    return passed();
  });
  gives("after", passed(1));
}

int overflow_stack(int depth) {
  volatile char frame[1024] = {};
  return depth < 0 ? 0 : overflow_stack(depth + 1) + frame[0];
}

TEST_CASE("passes", "[fine][fn:__hip_atomic_load]") {
  gives("first", passed(10));
  gives("second", passed(5, Reason::unspecified, "saw something unspecified"));
}

TEST_CASE("names its wave size", "[.]") {
  list_cases([](const Setup& setup) {
    return std::vector{settled_case(named(std::to_string(setup.device().wave_size)), passed(1))};
  });
}

TEST_CASE("fails") {
  gives("mask=none", passed(1));
  gives("mask=all", failed(FailureKind::wrong_return, "lane 3 returned the new value"));
  gives("mask=last", passed(1));
}

const Scenario scenario{"Ends in every way that a test can.", "nowhere"};

TEST_CASE("has parameters") {
  for (const Type type : {Type::i32, Type::f32}) {
    for (const bool weak : {false, true}) {
      Outcome outcome = failed(FailureKind::wrong_ir, "two things are wrong");
      if (weak) outcome.rules = {"order", "scope"};
      if (type == Type::f32) outcome.explanation = "returns-new-value";
      list(settled_case(Parameters()
                            .function(Api::api_atomicMin)
                            .add("type", info(type).name)
                            .add_switch("weak", weak),
                        outcome));
    }
  }
}

TEST_CASE("fails in two ways") {
  gives("a", failed(FailureKind::wrong_return, "lane 3 returned the new value"));
  gives("b", failed(FailureKind::stray_write, "a guard changed"));
}

TEST_CASE("has a built-in issue") { gives("a", failed(FailureKind::wrong_final, "lost")); }

TEST_CASE("compiles its own code") {
  list_cases([](const Setup& setup) {
    std::vector<Case> cases;
    for (const std::string& target : setup.options.targets) {
      cases.push_back(settled_case(named(target), target == "sm_90"
                                                      ? passed(1)
                                                      : failed(FailureKind::wrong_ir, "no scope")));
      cases.back().needs.toolchain = std::make_shared<Toolchain>(
          Toolchain{"upstream-clang", "23.1.0", "-O1", "", {target}, setup.options.compiler});
    }
    return cases;
  });
}

TEST_CASE("counts outcomes", "[memorder]") {
  Outcome outcome = passed(1);
  outcome.histogram = {{"flag=1 payload=1", 900, 88, false}, {"payload=0", 0, 812, true}};
  gives("allowed", outcome);
}

TEST_CASE("shows a forbidden outcome", "[memorder]") {
  Outcome outcome = failed(FailureKind::forbidden_outcome, "stale");
  outcome.histogram = {{"stale", 7, 9, true}};
  gives("forbidden", outcome);
}

TEST_CASE("fails often") {
  for (int i = 0; i < 5000; ++i) gives(concat("n=", i), failed(FailureKind::wrong_final, "lost"));
}

TEST_CASE("skips", "[multigpu]") { gives("peer", skipped(Reason::no_peer, "needs two GPUs")); }

TEST_CASE("lacks a function", "[multigpu][fine]") {
  gives("absent", skipped(Reason::function_absent, "HIP 5.2 does not have it"));
}

TEST_CASE("has a peer", "[multigpu][fine]") {
  gives("device", passed(1));
  gives("host", skipped(Reason::no_link_atomics, "the link carries no atomics"));
}

TEST_CASE("skips in part", "[managed]") {
  gives("plain", passed(1));
  gives("managed", skipped(Reason::no_managed_memory, "no managed memory"));
}

TEST_CASE("odd, [name] \"of\" a test's \\ ~own") {
  gives("other", passed(1));
  gives("-it's $(a) \"[case]*\" \\ é",
        failed(FailureKind::wrong_final, "<&\x01\t\xff\xed\xa0\x80 é"));
}

TEST_CASE("shows seeds") {
  for (const char* name : {"a", "b"}) {
    does(name, [=](Context&, Seed seed) {
      std::puts(concat("seed of ", name, '=', seed).c_str());
      return passed(1);
    });
  }
}

TEST_CASE("fails the third time") {
  does("rare", [calls = 0](Context&, Seed seed) mutable {
    return ++calls == 3 ? failed(FailureKind::wrong_final, concat(seed)) : passed(1);
  });
}

TEST_CASE("fails in another way each time") {
  does("a", [calls = 0](Context&, Seed) mutable {
    return failed(++calls < 3 ? FailureKind::wrong_return : FailureKind::stray_write, "wrong");
  });
}

TEST_CASE("meets trouble", "[lowering]") {
  does("killed", [](Context&, Seed) -> Outcome { throw MachineError("the compiler was killed"); });
  does("memory", [](Context&, Seed) -> Outcome { throw std::bad_alloc(); });
  gives("after", passed(1));
}

TEST_CASE("has no compiler", "[generated]") {
  gives("a", skipped(Reason::no_compiler, "there is no compiler"));
}

// Each case checks that its thread has a GPU of its own, on the run's device.
TEMPLATE_TEST_CASE("shares the GPU", "[shared]", char, short, int, long, float, double) {
  for (int i = 0; i < 200; ++i) {
    const auto run = [i](Context& context, Seed) {
      const Gpu& gpu = context.gpu();
      if (gpu.index != context.options.device_index || gpu.thread != std::this_thread::get_id()) {
        return failed(FailureKind::hip_error, "another thread's GPU");
      }
      return i % 50 == 0 ? failed(FailureKind::wrong_final, "lost") : passed(1);
    };
    list({named(concat(i)), {.sharing = Sharing(sizeof(TestType) / 3)}, run});
  }
}

TEST_CASE("has many cases") {
  for (int i = 0; i < 100'000; ++i) {
    gives("space=shared mask=alternating n=" + std::to_string(i), passed(1));
  }
}

TEST_CASE("throws") {
  does("device", [](Context&, Seed) -> Outcome { throw DeviceError("hipMalloc failed"); });
  does("other", [](Context&, Seed) -> Outcome { throw std::logic_error("oops"); });
  gives("after", passed(1));
}

TEST_CASE("spoils the runtime") {
  dies_in_the_middle([] {
    FakeMachine::spoiled = true;
    throw DeviceError("illegal memory access");
  });
}

TEST_CASE("needs the device in a case") {
  does("a", [](Context& context, Seed) { return passed(context.device().index); });
}

TEST_CASE("needs the device at once") {
  list_cases([](const Setup& setup) {
    return std::vector{settled_case(named(setup.device().name), passed(1))};
  });
}

TEST_CASE("has no case") {}

TEST_CASE("repeats a name") {
  gives("a", passed(1));
  gives("a", passed(1));
}

TEST_CASE("hangs") {
  dies_in_the_middle([] {
    for (;;) pause();
  });
}

TEST_CASE("aborts") {
  dies_in_the_middle([] { std::abort(); });
}

TEST_CASE("aborts on another thread") {
  dies_in_the_middle([] { std::thread([] { std::abort(); }).join(); });
}

TEST_CASE("overflows the stack") {
  dies_in_the_middle([] { overflow_stack(0); });
}

TEST_CASE("exits") {
  dies_in_the_middle([] { std::exit(0); });
}

TEST_CASE("is killed") {
  dies_in_the_middle([] { std::raise(SIGKILL); });
}

TEST_CASE("is terminated") {
  dies_in_the_middle([] { std::raise(SIGTERM); });
}

TEST_CASE("aborts before its cases") { std::abort(); }

}  // namespace
}  // namespace cts

int main(int argc, char** argv) { return cts::FakeMachine(cts::open_device).run(argc, argv); }
