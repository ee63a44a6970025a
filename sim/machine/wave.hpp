// The state that instructions act on.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "basics.hpp"
#include "machine/counters.hpp"
#include "machine/memory.hpp"
#include "machine/scratch.hpp"
#include "settings.hpp"

namespace hipsim {

constexpr unsigned max_lanes = 64;

// One vector register.
using Lanes = std::array<u32, max_lanes>;

// Where the named scalar registers follow s0 to s105.
enum ScalarRegister : u16 {
  vcc_register = 106,
  first_ttmp_register = 108,
  m0_register = 124,
  exec_register = 126,
  flat_scratch_register = 128,
  scc_register = 130,
  scalar_register_count = 132,
};

// a0 to a255 follow v0 to v255.
constexpr unsigned first_accumulator = 256;

// The operands to whose register an instruction adds M0.
enum IndexedOperand : u8 { indexes_source = 1, indexes_result = 8 };

// Where LDS and scratch appear among flat addresses.
constexpr u64 shared_aperture = u64{1} << 48;
constexpr u64 private_aperture = u64{2} << 48;
// Where hipsim's own runtime points a kernel for printf, assert and malloc, which it lacks.
constexpr u64 missing_service_aperture = u64{3} << 48;

// The last word of the one buffer descriptor that hipsim knows: scratch, with ADD_TID_ENABLE.
constexpr u32 scratch_descriptor_flags = 1U << 23;

struct Flush {
  bool input = false;
  bool output = false;
};

struct FaultState;

// Null on a sound machine.
std::shared_ptr<FaultState> make_fault_state(const Settings& settings);

// What all devices share.
struct Hardware {
  Settings settings;
  Memory memory{};
  Random random{settings.seed};
  // Wave instructions so far. It is also the time that kernels read.
  u64 clock = 0;
  std::shared_ptr<FaultState> fault_state = make_fault_state(settings);
  // How often the fault has made something differ from a sound machine.
  u64 fault_changes = 0;
  u64 restarts = 0;

  // What runs from here on goes by this number and the seed, and not by what ran before.
  void restart(u64 number) {
    random = Random(settings.seed + number);
    ++restarts;
  }
};

struct Instruction;
struct Launch;
struct Wave;
namespace weak {
class WaveQueue;
}

struct Block {
  Launch* launch = nullptr;
  // No two blocks of a run have the same, nor two waves.
  u64 serial = 0;
  std::array<u32, 3> index{};
  std::vector<Wave*> waves;
  std::vector<std::byte> lds;
  unsigned live_waves = 0;
  unsigned waves_at_barrier = 0;
  // While it waits at a grid barrier, the count of arrivals that lets it go on.
  u64 grid_barrier_opens_at = 0;
};

struct Wave {
  enum class State { running, waiting, ended };

  Hardware* hardware = nullptr;
  Block* block = nullptr;
  u64 serial = 0;
  int device = 0;
  unsigned size = 0;

  State state = State::running;
  // It has signalled a barrier that other waves have yet to reach.
  bool barrier_pending = false;
  // The memory instructions left before another wave gets a turn.
  int turn = 0;
  // The turns that it lets pass before it runs again.
  unsigned rest = 0;
  // While an instruction executes, the address of the one to follow it.
  u64 pc = 0;
  Instruction* instruction = nullptr;
  // MODE.FP_DENORM: allow input and output denormals for f32, then for f16 and f64.
  u32 denormal_mode = 0;
  // Between gfx9's s_set_gpr_idx_on and s_set_gpr_idx_off.
  u8 indexed_operands = 0;

  // A fault has made a load or store take two turns, and this is the second.
  bool in_second_turn = false;

  Counters counters;
  // Null on sequential memory.
  weak::WaveQueue* queue = nullptr;
  // An atomic of this turn that does nothing, because of the memory that it is on.
  Instruction* ignored_atomic = nullptr;

  Scratch scratch;

  std::array<u32, scalar_register_count> sgprs{};
  alignas(64) std::array<Lanes, std::size_t{2} * first_accumulator> vgprs;

  u64 pair(unsigned index) const { return sgprs[index] | u64{sgprs[index + 1]} << 32; }
  void set_pair(unsigned index, u64 value) {
    sgprs[index] = static_cast<u32>(value);
    sgprs[index + 1] = static_cast<u32>(value >> 32);
  }
  u64 all_lanes() const { return low_bits(size); }
  u64 exec() const { return pair(exec_register) & all_lanes(); }
  Flush flush(unsigned float_bits) const {
    const u32 allowed = denormal_mode >> (float_bits == 32 ? 0 : 2);
    return {(allowed & 1) == 0, (allowed & 2) == 0};
  }
};

template <class Visit>
void for_each_lane(u64 mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

}  // namespace hipsim
