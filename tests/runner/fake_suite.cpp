// A suite with the real runner and no GPU, whose tests end in every way that one can.
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <thread>

#include "cts/embedded_file.hpp"
#include "cts/gpu/device.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/case.hpp"
#include "cts/runner/scenario.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"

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

// FAKE_DEVICE is "simulated", "none" or "forbidden"; anything else is a GPU.
const Device* device_if_present() {
  const char* const variable = std::getenv("FAKE_DEVICE");
  const std::string kind = variable != nullptr ? variable : "";
  if (kind == "forbidden") std::abort();
  static const Device fake = {.index = options().device_index,
                              .name = "Fake GPU",
                              .target = "gfx942:sramecc+:xnack-",
                              .architecture = "gfx942",
                              .runtime = "rocm",
                              .runtime_version = "1.2",
                              .driver_version = "3.4",
                              .simulated = kind == "simulated",
                              .pci_address = "0000:c1:00.0",
                              .uuid = "GPU-0123"};
  return kind == "none" ? nullptr : &fake;
}

const Device& device() {
  if (const Device* present = device_if_present()) return *present;
  throw NoDevice("the fake GPU is unplugged");
}

GpuPool gpu_pool() { return {.indices = {device().index}}; }

namespace {

Parameters named(const std::string& name) { return Parameters().add_word("name", name); }

void gives(const std::string& name, const Outcome& outcome) {
  run_case(named(name), [&](std::uint64_t) { return outcome; });
}

void dies_in_the_middle(void (*die)()) {
  gives("before", passed(1));
  run_case(named("fatal"), [&](std::uint64_t) {
    die();
    return passed();
  });
  gives("after", passed(1));
  finish_test();
}

int overflow_stack(int depth) {
  volatile char frame[1024] = {};
  return depth < 0 ? 0 : overflow_stack(depth + 1) + frame[0];
}

TEST_CASE("passes", "[fine][fn:__hip_atomic_load]") {
  gives("first", passed(10));
  gives("second", passed(5, Reason::unspecified, "saw something unspecified"));
  finish_test();
}

TEST_CASE("fails") {
  gives("mask=none", passed(1));
  gives("mask=all", failed(FailureKind::wrong_return, "lane 3 returned the new value"));
  gives("mask=last", passed(1));
  finish_test();
}

const Scenario scenario{"Ends in every way that a test can.", "nowhere"};

TEST_CASE("has parameters") {
  for (const Type type : {Type::i32, Type::f32}) {
    for (const bool weak : {false, true}) {
      Outcome outcome = failed(FailureKind::wrong_ir, "two things are wrong");
      if (weak) outcome.rules = {"order", "scope"};
      if (type == Type::f32) outcome.explanation = "returns-new-value";
      run_case(Parameters()
                   .function(Api::api_atomicMin)
                   .add("type", info(type).name)
                   .add_switch("weak", weak),
               [&](std::uint64_t) { return outcome; });
    }
  }
  finish_test();
}

TEST_CASE("fails in two ways") {
  gives("a", failed(FailureKind::wrong_return, "lane 3 returned the new value"));
  gives("b", failed(FailureKind::stray_write, "a guard changed"));
  finish_test();
}

TEST_CASE("has a built-in issue") {
  gives("a", failed(FailureKind::wrong_final, "lost"));
  finish_test();
}

TEST_CASE("compiles its own code") {
  for (const std::string& target : options().targets) {
    const Toolchain used{"upstream-clang", "23.1.0", "-O1", "", {target}, options().compiler};
    run_case(named(target), used, [&](std::uint64_t) {
      return target == "sm_90" ? passed(1) : failed(FailureKind::wrong_ir, "no scope");
    });
  }
  finish_test();
}

TEST_CASE("counts outcomes", "[memorder]") {
  Outcome outcome = passed(1);
  outcome.histogram = {{"flag=1 payload=1", 900, 88, false}, {"payload=0", 0, 812, true}};
  gives("allowed", outcome);
  finish_test();
}

TEST_CASE("shows a forbidden outcome", "[memorder]") {
  Outcome outcome = failed(FailureKind::forbidden_outcome, "stale");
  outcome.histogram = {{"stale", 7, 9, true}};
  gives("forbidden", outcome);
  finish_test();
}

TEST_CASE("fails often") {
  for (int i = 0; i < 5000; ++i) gives(concat("n=", i), failed(FailureKind::wrong_final, "lost"));
  finish_test();
}

TEST_CASE("skips", "[multigpu]") {
  gives("peer", skipped(Reason::no_peer, "needs two GPUs"));
  finish_test();
}

TEST_CASE("lacks a function", "[multigpu][fine]") {
  gives("absent", skipped(Reason::function_absent, "HIP 5.2 does not have it"));
  finish_test();
}

TEST_CASE("has a peer", "[multigpu][fine]") {
  gives("device", passed(1));
  gives("host", skipped(Reason::no_link_atomics, "the link carries no atomics"));
  finish_test();
}

TEST_CASE("skips in part", "[managed]") {
  gives("plain", passed(1));
  gives("managed", skipped(Reason::no_managed_memory, "no managed memory"));
  finish_test();
}

TEST_CASE("odd, [name] \"of\" a test's \\ ~own") {
  gives("other", passed(1));
  gives("-it's $(a) \"[case]*\" \\ é",
        failed(FailureKind::wrong_final, "<&\x01\t\xff\xed\xa0\x80 é"));
  finish_test();
}

TEST_CASE("shows seeds") {
  for (const char* name : {"a", "b"}) {
    run_case(named(name), [&](std::uint64_t seed) {
      std::puts(concat("seed of ", name, '=', seed).c_str());
      return passed(1);
    });
  }
  finish_test();
}

TEST_CASE("fails the third time") {
  run_case(named("rare"), [calls = 0](std::uint64_t seed) mutable {
    return ++calls == 3 ? failed(FailureKind::wrong_final, concat(seed)) : passed(1);
  });
  finish_test();
}

TEST_CASE("has many cases") {
  for (int i = 0; i < 100'000; ++i) {
    gives("space=shared mask=alternating n=" + std::to_string(i), passed(1));
  }
  finish_test();
}

TEST_CASE("throws") {
  run_case(named("device"),
           [](std::uint64_t) -> Outcome { throw DeviceError("hipMalloc failed"); });
  run_case(named("other"), [](std::uint64_t) -> Outcome { throw std::logic_error("oops"); });
  gives("after", passed(1));
  finish_test();
}

TEST_CASE("needs the device in a case") {
  run_case(named("a"), [](std::uint64_t) { return passed(device().index); });
  finish_test();
}

TEST_CASE("needs the device at once") {
  gives(device().name, passed(1));
  finish_test();
}

TEST_CASE("has no case") { finish_test(); }

TEST_CASE("never finishes") { gives("a", passed(1)); }

TEST_CASE("repeats a name") {
  gives("a", passed(1));
  gives("a", passed(1));
  finish_test();
}

TEST_CASE("asserts") {
  dies_in_the_middle([] { REQUIRE(getpid() == 0); });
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
