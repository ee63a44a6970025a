// Weak memory. The tests that are tagged [weak] run in a hipsim of their own.
#include <catch2/generators/catch_generators.hpp>
#include <iostream>

#include "order_kernels.hpp"
#include "support.hpp"

namespace {

constexpr int launches = 20;
constexpr u32 lock_blocks = 16;

// In how many launches a payload arrived stale.
int count_failures(const HandOff& hand_off) {
  constexpr u32 threads = hand_off_blocks * hand_off_threads;
  int failures = 0;
  for (int launch = 0; launch < launches; ++launch) {
    if (hand_off.prepare != nullptr) run(hand_off.prepare, {});
    const DeviceArray<u32> payloads(threads);
    const DeviceArray<u32> flags(threads);
    const DeviceArray<u32> stale(1);
    run(hand_off.kernel, {hand_off_blocks, hand_off_threads}, payloads, flags, stale);
    failures += stale.read()[0] != 0 ? 1 : 0;
  }
  return failures;
}

// The same, for an addition that was lost.
int count_failures(void (*kernel)(u32* lock, u32* count)) {
  int failures = 0;
  for (int launch = 0; launch < launches; ++launch) {
    const DeviceArray<u32> count(1);
    run(kernel, {lock_blocks}, DeviceArray<u32>(1), count);
    failures += count.read()[0] != lock_blocks ? 1 : 0;
  }
  return failures;
}

Process run_on_weak_memory(const std::string& tests, const std::string& options = "") {
  return run_test(tests, "--memory weak " + options);
}

}  // namespace

TEST_CASE("A payload arrives stale just where the code is wrong", "[.][weak]") {
  const bool in_other_mode = GENERATE(false, true);
  const auto list = in_other_mode ? hand_offs_in_other_mode : hand_offs;
  for (const HandOff& hand_off : list(architecture())) {
    const int failures = count_failures(hand_off);
    std::cout << failures << " of " << launches << ": " << hand_off.name
              << (in_other_mode ? ", in the other mode\n" : "\n");
    CAPTURE(hand_off.name, in_other_mode, failures);
    if (hand_off.is_wrong) CHECK((failures != 0) == *hand_off.is_wrong);
  }
}

TEST_CASE("the right lock", "[.][weak]") { CHECK(count_failures(count_under_lock) == 0); }

TEST_CASE("a relaxed lock", "[.][weak]") { CHECK(count_failures(count_under_relaxed_lock) != 0); }

TEST_CASE("a lock of too narrow a scope", "[.][weak]") {
  CHECK(count_failures(count_under_workgroup_lock) != 0);
}

TEST_CASE("Plain stores arrive and stale lines go, in the end", "[.][weak]") {
  const DeviceArray<u32> words(65);
  run(spin_without_atomics, {2}, words);
  CHECK(words.read()[64] == 1);
}

TEST_CASE("Weak memory shows wrong code, and only that") {
  const Process process = run_on_weak_memory("[weak]");
  CAPTURE(process.output);
  CHECK(process.status == 0);
}

TEST_CASE("Instructions compute the same on weak memory") {
  const Process process = run_on_weak_memory(
      "Optimized*,Loads*,Barriers*,Values*,Atomics*,Packed*,Contended*,64-bit*,A float*");
  CAPTURE(process.output);
  CHECK(process.status == 0);
}

TEST_CASE("Sequential memory hides a wrong lock, but not the lack of one") {
  CHECK(count_failures(count_under_relaxed_lock) == 0);
  const DeviceArray<u32> count(1);
  run(count_without_lock, {4096}, count);
  CHECK(count.read()[0] < 4096);
}

TEST_CASE("--explain names a stale load and the store that it missed") {
  const Process wrong = run_on_weak_memory("a relaxed lock", "--explain");
  CAPTURE(wrong.output);
  const std::size_t load = wrong.output.find("returned the stale value");
  const std::size_t store = wrong.output.find("It missed this store", load);
  REQUIRE(store != std::string::npos);
  const std::string of_load = wrong.output.substr(load, store - load);
  const std::string of_store =
      wrong.output.substr(store, wrong.output.find("hipsim:", store) - store);
  CHECK(of_load.find("instruction: global_load") != std::string::npos);
  CHECK(of_load.find("locks.hip:17\n") != std::string::npos);
  CHECK(of_store.find("instruction: global_store") != std::string::npos);
  CHECK(of_store.find("locks.hip:18\n") != std::string::npos);

  const Process right = run_on_weak_memory("the right lock", "--explain");
  CAPTURE(right.output);
  CHECK(right.status == 0);
  CHECK_FALSE(right.says("hipsim:"));
}
