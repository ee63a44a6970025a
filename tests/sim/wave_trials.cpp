// Trials of the faults that take several lanes, waves or instructions to show.
#include "faults/events.hpp"
#include "faults/fault.hpp"
#include "rig.hpp"

namespace hipsim {
namespace {

using enum Place;

constexpr u64 all = ~u64{0};
constexpr u64 upper = u64{1} << 32;

constexpr auto add = "global_atomic_add v[2:3], v4, off";
constexpr auto lds_add = "ds_add_u32 v2, v4";
constexpr auto store_word = "flat_store_dword v[2:3], v4";
constexpr auto load_word = "flat_load_dword v0, v[2:3]";
constexpr auto store_pair = "flat_store_dwordx2 v[2:3], v[4:5]";
constexpr auto load_pair = "flat_load_dwordx2 v[0:1], v[2:3]";

// On a cell of 8, wave 0 applies `first` and then `rival` applies `second`. Both expect an 8.
Scenario contend(const char* text, unsigned rival, u64 first, u64 second, Place place = device) {
  return after(place, 8, {{text, first, 8}, {text, second, 8, rival}});
}

Scenario with_lanes(u64 lanes) {
  return after(device, 0, {{.text = add, .data = 1, .lanes = lanes}});
}

// Lane 1 differs from lanes 0 and 2 in one register.
Scenario with_odd_lane(const char* text, unsigned index, u32 difference) {
  return [=](Rig& rig) {
    rig.start(device, 0);
    const Issue issue{.text = text, .data = 1, .lanes = 7};
    rig.prepare(issue).vgprs[index][1] += difference;
    rig.execute(issue);
    return Values{rig.cell()};
  };
}

// With each lane's number in v4, and 3 in s2, gives one lane's v0, and s0.
Scenario across(const char* text, u64 lanes, unsigned lane) {
  return [=](Rig& rig) {
    const Issue issue{.text = text, .lanes = lanes};
    Wave& wave = rig.prepare(issue);
    for (u32 index = 0; index < max_lanes; ++index) wave.vgprs[4][index] = index;
    wave.set_pair(0, 0);
    wave.set_pair(2, upper + 3);
    rig.execute(issue);
    return Values{wave.vgprs[0][lane], wave.sgprs[0]};
  };
}

// If the outer access takes two turns, another wave's comes between them; if not, after it.
Scenario interrupt(Place place, const char* outer, const char* inner) {
  return [=](Rig& rig) {
    rig.start(place, 0);
    u64 loaded = rig.run({outer, all});
    const bool resumes = rig.waves[0].in_second_turn;
    loaded |= rig.run({inner, all, 0, same_block});
    if (resumes) loaded |= rig.execute({outer});
    return Values{rig.cell(), loaded};
  };
}

// Wave 0 stores a 2 over a 1. Gives what a lane of that wave then loads.
Scenario pass(Place place, u64 reader) {
  return [=](Rig& rig) {
    rig.start(place, 1);
    rig.run({store_word, 2});
    return Values{rig.run({.text = load_word, .lanes = reader})};
  };
}

Values add_long_after(Rig& rig) {
  rig.start(device, 0);
  rig.run({add, 1});
  rig.wait(1000);
  rig.run({add, 1, 0, other_block});
  return {rig.cell()};
}

Values read_from_host(Rig& rig) {
  rig.start(host, 1);
  rig.host_stores(2);
  return {rig.run({load_word})};
}

// The host has turned a 5 into a 9 since the atomic loaded it. Gives what hipsim then finds there.
Values come_between(Rig& rig) {
  rig.start(host, 9);
  const Region& region = std::next(rig.hardware.memory.regions().begin())->second;
  const AtomicStep step{find_atomic("add"), &rig.hardware.settings, {Segment::global}};
  AtomicEvent event{{rig.waves[0], 0, region.base, region.bytes, 4, &region}, step, {}, 5, 6, 5};
  if (const Fault* const fault = rig.hardware.settings.fault) fault->atomic(event);
  return {rig.cell()};
}

// The launcher's tests show that the scheduler asks, and counts.
Scenario barrier_opens(unsigned waiting) {
  return [=](Rig& rig) {
    Block block;
    block.live_waves = 4;
    block.waves_at_barrier = waiting;
    const Fault* const fault = rig.hardware.settings.fault;
    const u64 opens = fault != nullptr && fault->opens_barrier(block, rig.hardware) ? 1 : 0;
    rig.hardware.fault_changes += opens;
    return Values{opens};
  };
}

}  // namespace

std::vector<Trial> wave_trials() {
  const char* const swap = "flat_atomic_swap v0, v[2:3], v4";
  const char* const compare = "global_atomic_cmpswap v0, v[2:3], v[8:9], off";
  const char* const rows = "v_mov_b32_dpp v0, v4 row_bcast:31 row_mask:0xc bank_mask:0xf";
  const auto neighbours = [](unsigned rival) {
    return after(device, 0, {{add, 1}, {.text = add, .data = 1, .wave = rival, .offset = 4}});
  };
  return {
      {"half-wave-race", with_lanes(upper + 1), {2}, {1}},
      {"half-wave-race", with_lanes(3), {2}},
      {"shared-race", contend(lds_add, same_block, 1, 2, lds), {11}, {10}},
      {"shared-race", contend(lds_add, 0, 1, 2, lds), {11}},
      {"block-race", contend(add, other_block, 1, 2), {11}, {10}},
      {"block-race", contend(add, same_block, 1, 2), {11}},
      {"block-race", add_long_after, {2}},
      {"device-race", contend(add, other_device, 1, 2), {11}, {10}},
      {"device-race", contend(add, other_block, 1, 2), {11}},
      {"host-race", come_between, {9}, {5}},
      {"min-max-race", contend("ds_min_u64 v2, v[4:5]", same_block, 1, 2, lds), {1}, {2}},
      {"discarded-and-or-race", contend("ds_or_b32 v2, v4", same_block, 1, 2, lds), {11}, {10}},
      {"exchange-race", contend(swap, same_block, 1, 2), {2, 1}, {2, 8}},
      {"compare-race", contend(compare, same_block, 1, 2), {1, 1}, {2, 8}},
      {"neighbour-race", neighbours(same_block), {upper + 1}, {upper}},
      {"neighbour-race", neighbours(0), {upper + 1}},

      {"inactive-lane", with_lanes(7), {3}, {4}},
      {"inactive-lane", with_lanes(all), {64}},
      {"first-lane-operand", with_odd_lane("flat_atomic_add v[2:3], v4", 4, 10), {13}, {3}},
      {"skipped-last-lane", with_lanes(all - 1), {63}, {62}},
      {"skipped-last-lane", with_lanes(all), {64}},
      {"skipped-upper-lanes", with_lanes(upper), {1}, {0}},
      {"skipped-upper-lanes", with_lanes(upper + 1), {2}},
      {"full-queue", with_lanes(all), {64}, {63}},
      {"full-queue", with_lanes(all - 1), {63}},
      {"false-uniform-address", with_odd_lane(add, 2, 4), {upper + 2}, {3}},
      {"wrong-dpp-step", across("v_mov_b32_dpp v0, v4 row_shr:2", all, 9), {7, 0}, {6, 0}},
      {"wrong-dpp-step", across("v_mov_b32_dpp v0, v4 row_shr:1", all, 9), {8, 0}},
      {"wrong-row-crossing", across(rows, all, 50), {31, 0}, {47, 0}},
      {"wrong-row-crossing", across("v_permlanex16_b32 v0, v4, -1, -1", all, 20), {15, 0}, {31, 0}},
      {"short-lane-rank", across("v_mbcnt_hi_u32_b32 v0, exec_hi, 32", all, 40), {40, 0}, {32, 0}},
      {"short-lane-count", across("s_bcnt1_i32_b64 s0, s[2:3]", all, 0), {0, 3}, {0, 2}},
      {"short-lane-count", across("s_bcnt1_i32_b64 s0, exec", 7, 0), {0, 3}},
      {"first-lane-is-zero", across("v_readfirstlane_b32 s0, v4", 8, 0), {0, 3}, {0, 0}},
      {"first-lane-is-zero", across("v_readfirstlane_b32 s0, v4", 9, 0), {0, 0}},
      {"ignored-lane-select", across("v_writelane_b32 v0, 7, s2", all, 0), {0, 0}, {7, 0}},
      {"ignored-lane-select", across("v_writelane_b32 v0, 7, 3", all, 3), {7, 0}},

      {"wide-byte-store",
       after(lds, 0x123456, {{"ds_write_b8 v2, v4", 7}}),
       {0x123407},
       {0x120007}},
      {"ignored-offset", after(lds, 0, {{"ds_add_u32 v2, v4 offset:4", 1}}), {upper}, {1}},
      {"torn-store", interrupt(device, store_pair, load_pair), {all, all}, {all, upper - 1}},
      {"torn-shared-store", interrupt(lds, store_pair, load_pair), {all, all}, {all, upper - 1}},
      {"torn-shared-store", interrupt(device, store_pair, load_pair), {all, all}},
      {"torn-load", interrupt(device, load_pair, store_pair), {all, 0}, {all, all << 32}},

      {"late-stores", pass(device, 2), {2}, {1}, 2},
      {"late-stores", pass(lds, 2), {2}, {1}, 2},
      {"late-stores", pass(device, 1), {2}},
      {"late-remote-stores", pass(peer, 2), {2}, {1}, 2},
      {"late-remote-stores", pass(device, 2), {2}},
      {"stale-loads", pass(device, 2), {2}, {1}, 8},
      {"stale-loads", pass(lds, 2), {2}, {1}, 8},
      {"stale-loads", after(device, 1, {{add, 1, 0, other_block}, {load_word}}), {2, 2}, {2, 1}, 8},
      {"stale-loads", read_from_host, {2}, {1}, 8},
      {"stale-loads", pass(device, 1), {2}, {}, 8},
      {"stale-remote-loads", read_from_host, {2}, {1}, 8},
      {"stale-remote-loads", pass(device, 2), {2}, {}, 8},
      {"overtaking-store", contend(store_word, 0, 1, 2), {2}, {1}, 16},
      {"overtaking-store", contend(store_word, same_block, 1, 2), {2}, {}, 16},
      {"ignored-barrier", barrier_opens(1), {0}, {1}},
      {"early-barrier", barrier_opens(3), {0}, {1}, 64},
      {"early-barrier", barrier_opens(2), {0}, {}, 64},
  };
}

}  // namespace hipsim
