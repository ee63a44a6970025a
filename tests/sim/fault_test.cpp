// Each fault does what its description says, as often as it says, and counts its changes.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "faults/events.hpp"
#include "faults/fault.hpp"
#include "faults/state.hpp"
#include "rig.hpp"

using namespace hipsim;

namespace {

Rig& rig_with(const Fault* fault) {
  static const auto rig = std::make_unique<Rig>();
  rig->install(fault);
  return *rig;
}

std::vector<Trial> all_trials() {
  std::vector<Trial> trials = value_trials();
  std::ranges::copy(wave_trials(), std::back_inserter(trials));
  return trials;
}

void check(const Trial& trial) {
  CAPTURE(trial.fault, trial.sound, trial.wrong);
  CHECK(trial.scenario(rig_with(nullptr)) == trial.sound);

  constexpr u64 expected = 32;
  Rig& rig = rig_with(&find_fault(trial.fault));
  u64 strikes = 0;
  for (u64 round = 0; round < expected * trial.one_in; ++round) {
    const u64 changes = rig.hardware.fault_changes;
    const Values values = trial.scenario(rig);
    const bool struck = values != trial.sound;
    const bool counted = rig.hardware.fault_changes != changes;
    strikes += struck ? 1 : 0;
    if (counted == struck && (!struck || values == trial.wrong)) continue;
    CAPTURE(values, counted);
    FAIL_CHECK("a wrong outcome or a wrong count");
    return;
  }
  if (trial.wrong.empty()) return;
  CHECK(strikes >= (trial.one_in == 1 ? expected : expected / 2));
  CHECK(strikes <= expected * 3 / 2);
}

}  // namespace

TEST_CASE("Faults do what they say") {
  for (const Trial& trial : all_trials()) check(trial);
}

TEST_CASE("Every fault has a trial, and a name of its own") {
  const std::vector<Trial> trials = all_trials();
  for (const Fault* const fault : faults()) {
    CAPTURE(fault->name);
    CHECK(&find_fault(fault->name) == fault);
    CHECK(std::ranges::any_of(trials, [&](const Trial& trial) {
      return trial.fault == fault->name && !trial.wrong.empty();
    }));
  }
}

TEST_CASE("A late store is seen by its lane, and completes in bounded time") {
  Rig& rig = rig_with(&find_fault("late-stores"));
  for (int round = 0; round < 200; ++round) {
    rig.start(Place::device, 0x1111111111111111);
    rig.run({"global_store_dwordx2 v[2:3], v[4:5], off", 0x2222222222222222});
    rig.run({.text = "global_store_byte v[2:3], v4, off", .data = 0x33, .offset = 1});
    rig.run({.text = "global_store_short v[2:3], v4, off", .data = 0x4444, .offset = 4});
    REQUIRE(rig.run({"global_load_dwordx2 v[0:1], v[2:3], off"}) == 0x2222444422223322);
    REQUIRE(rig.run({.text = "global_load_ubyte v0, v[2:3], off", .offset = 5}) == 0x44);
    REQUIRE(rig.run({"global_atomic_add v0, v[2:3], v4, off glc", 1}) == 0x22223322);
    if (round % 2 == 0) {
      rig.wait(16384);
    } else {
      after_kernel(rig.hardware);
    }
    REQUIRE(rig.cell() == 0x2222444422223323);
  }
}

TEST_CASE("A late store to LDS does not outlive its block") {
  Rig& rig = rig_with(&find_fault("late-stores"));
  for (int round = 0; round < 20; ++round) {
    rig.start(Place::lds, 1);
    rig.run({"ds_write_b32 v2, v4", 2});
    after_block(rig.hardware, rig.blocks[0]);
    REQUIRE(rig.cell() == 2);
  }
}
