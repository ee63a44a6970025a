// Branches, calls, barriers, waits and hardware registers.
#include <algorithm>
#include <bit>

#include "isa/decode.hpp"
#include "isa/operand.hpp"
#include "machine/launch.hpp"

namespace hipsim {
namespace {

// These compute nothing. Waits count in usage.cpp, and only weak memory has caches.
constexpr auto no_effect = std::to_array<std::string_view>({
    "s_nop",
    "s_clause",
    "s_delay_alu",
    "s_setprio",
    "s_inst_prefetch",
    "s_set_inst_prefetch_distance",
    "s_waitcnt",
    "s_waitcnt_vscnt",
    "s_waitcnt_depctr",
    "s_wait_alu",
    "s_wait_loadcnt",
    "s_wait_loadcnt_dscnt",
    "s_wait_dscnt",
    "s_wait_storecnt",
    "s_wait_storecnt_dscnt",
    "s_wait_kmcnt",
    "s_wait_expcnt",
    "s_wait_samplecnt",
    "s_wait_bvhcnt",
    "s_dcache_inv",
    "s_dcache_wb",
    "buffer_wbinvl1",
    "buffer_wbinvl1_vol",
    "buffer_wbl2",
    "buffer_invl2",
    "buffer_inv",
    "buffer_gl0_inv",
    "buffer_gl1_inv",
    "global_inv",
    "global_wb",
    "global_wbinv",
    "v_nop",
});

using Condition = bool (*)(const Wave&);

bool any_vcc(const Wave& wave) { return (wave.pair(vcc_register) & wave.all_lanes()) != 0; }

constexpr auto branches = std::to_array<std::pair<std::string_view, Condition>>({
    {"s_branch", [](const Wave&) { return true; }},
    {"s_cbranch_scc0", [](const Wave& wave) { return wave.sgprs[scc_register] == 0; }},
    {"s_cbranch_scc1", [](const Wave& wave) { return wave.sgprs[scc_register] != 0; }},
    {"s_cbranch_vccz", [](const Wave& wave) { return !any_vcc(wave); }},
    {"s_cbranch_vccnz", any_vcc},
    {"s_cbranch_execz", [](const Wave& wave) { return wave.exec() == 0; }},
    {"s_cbranch_execnz", [](const Wave& wave) { return wave.exec() != 0; }},
});

void do_nothing(Wave& /*wave*/) {}

void end_turn(Wave& wave) { wave.turn = 0; }

void end_program(Wave& wave) {
  wave.state = Wave::State::ended;
  end_turn(wave);
}

// The barrier of the global wave sync unit, for as many waves as its operand plus one. A wave comes
// back to it until they have all arrived. Resource 0, which a cooperative launch sets up, is the
// only one.
Action decode_grid_barrier(Syntax& syntax) {
  syntax.expect_operands(1);
  syntax.take("gds");
  return [count = parse_vgpr(syntax.operands[0], 1)](Wave& wave) {
    Launch& launch = *wave.block->launch;
    if (launch.grid_state == nullptr && launch.grid_barrier_waves == nullptr) {
      refuse("a grid barrier needs a cooperative launch");
    }
    u64& opening = wave.block->grid_barrier_opens_at;
    if (opening == 0) {
      const u64 waves = read_lane(wave, count, std::countr_zero(wave.exec())) + 1;
      if (launch.grid_barrier_waves != nullptr && *launch.grid_barrier_waves != waves) {
        refuse("the grid barrier was set up for ", *launch.grid_barrier_waves, " waves, not ",
               waves);
      }
      opening = round_up(++launch.grid_barrier_arrivals, waves);
    }
    if (launch.grid_barrier_arrivals >= opening) {
      opening = 0;
    } else {
      wave.pc = wave.instruction->address;
      end_turn(wave);
    }
  };
}

Action decode_grid_barrier_setup(Syntax& syntax) {
  syntax.expect_operands(1);
  syntax.take("gds");
  return [count = parse_vgpr(syntax.operands[0], 1)](Wave& wave) {
    u64* const waves = wave.block->launch->grid_barrier_waves;
    if (waves == nullptr) give_up("only AMD's cooperative queue can set up the grid barrier");
    *waves = read_lane(wave, count, std::countr_zero(wave.exec())) + 1;
  };
}

void signal_barrier(Wave& wave) {
  wave.barrier_pending = true;
  ++wave.block->waves_at_barrier;
  end_turn(wave);
}

// A block of one wave has no barrier, and its SCC stays as it was (LLVM's pull request 143634).
void signal_and_tell_if_first(Wave& wave) {
  if (wave.block->waves.size() > 1) wave.sgprs[scc_register] = wave.block->waves_at_barrier == 0;
  signal_barrier(wave);
}

void await_barrier(Wave& wave) {
  if (wave.barrier_pending) wave.state = Wave::State::waiting;
  end_turn(wave);
}

void barrier(Wave& wave) {
  signal_barrier(wave);
  await_barrier(wave);
}

void expect_workgroup_barrier(const Syntax& syntax) {
  syntax.expect_operands(1);
  if (sign_extend(parse_integer(syntax.operands[0]), 16) != -1) give_up("unknown barrier");
}

// hwreg(NAME) or hwreg(NAME, first bit, bit count).
struct HardwareRegister {
  explicit HardwareRegister(std::string text) {
    if (!unwrap(text, "hwreg(", ")")) give_up("unknown operand '", text, "'");
    const std::vector<std::string> parts = split(text, ',');
    name = parts.at(0);
    unwrap(name, "HW_REG_");
    unwrap(name, "WAVE_");
    if (parts.size() == 3) {
      first = static_cast<unsigned>(parse_integer(parts[1]));
      count = static_cast<unsigned>(parse_integer(parts[2]));
    }
  }

  std::string name;
  unsigned first = 0;
  unsigned count = 32;
};

Action read_clock(const Operand& result, unsigned first, unsigned count) {
  return [=](Wave& wave) {
    write_scalar(wave, result, bit_field(wave.hardware->clock, first, count));
    end_turn(wave);
  };
}

Action decode_getreg(const Syntax& syntax) {
  syntax.expect_operands(2);
  const Operand result = parse_scalar(syntax.operands[0]);
  const HardwareRegister source(syntax.operands[1]);
  if (source.name == "SH_MEM_BASES") {
    constexpr u64 bases = shared_aperture >> 48 << 16 | private_aperture >> 48;
    const u64 value = bit_field(bases, source.first, source.count);
    return [=](Wave& wave) { write_scalar(wave, result, value); };
  }
  if (source.name == "SHADER_CYCLES" || source.name == "SHADER_CYCLES_LO") {
    return read_clock(result, source.first, source.count);
  }
  if (source.name == "SHADER_CYCLES_HI") return read_clock(result, 32 + source.first, source.count);
  give_up("unknown operand '", syntax.operands[1], "'");
}

Action decode_setreg(const Syntax& syntax) {
  syntax.expect_operands(2);
  const HardwareRegister target(syntax.operands[0]);
  const Operand source = parse_scalar(syntax.operands[1]);
  // A wave's scratch is its own, wherever the prologue says that it lies.
  if (target.name.starts_with("FLAT_SCR_")) return do_nothing;
  constexpr unsigned first_denormal_bit = 4;
  if (target.name != "MODE" || target.first < first_denormal_bit ||
      target.first + target.count > first_denormal_bit + 4) {
    give_up("unknown operand '", syntax.operands[0], "'");
  }
  const unsigned shift = target.first - first_denormal_bit;
  const u64 mask = low_bits(target.count) << shift;
  return [=](Wave& wave) {
    const u64 bits = read_scalar(wave, source) << shift;
    wave.denormal_mode = static_cast<u32>((wave.denormal_mode & ~mask) | (bits & mask));
  };
}

Action decode_indexing(const Syntax& syntax) {
  syntax.expect_operands(2);
  const std::string& mode = syntax.operands[1];
  if (mode != "gpr_idx(SRC0)" && mode != "gpr_idx(DST)") give_up("unknown operand '", mode, "'");
  const u8 operands = mode == "gpr_idx(DST)" ? indexes_result : indexes_source;
  return [index = parse_scalar(syntax.operands[0]), operands](Wave& wave) {
    u32& m0 = wave.sgprs[m0_register];
    m0 = (m0 & ~0xf0ffU) | operands << 12 | (read_scalar(wave, index) & 0xff);
    wave.indexed_operands = operands;
  };
}

// Saves the return address, jumps, or both.
Action decode_jump(const Syntax& syntax, bool saves, bool jumps) {
  syntax.expect_operands(saves && jumps ? 2 : 1);
  const Operand saved = saves ? parse_scalar(syntax.operands.front()) : Operand{};
  const Operand target = parse_scalar(syntax.operands.back());
  return [=](Wave& wave) {
    const u64 next = jumps ? read_scalar(wave, target) : wave.pc;
    write_scalar(wave, saved, wave.pc);
    wave.pc = next;
  };
}

}  // namespace

Action decode_control(Syntax& syntax) {
  const std::string& name = syntax.mnemonic;
  const std::string last = syntax.operands.empty() ? "" : syntax.operands.back();
  if (std::ranges::count(no_effect, name) != 0) {
    syntax.modifiers.clear();
    return do_nothing;
  }
  for (const auto& [branch, condition] : branches) {
    if (name != branch) continue;
    // The disassembler prints the signed count of words as unsigned.
    const auto offset = static_cast<u64>(4 * sign_extend(parse_integer(last), 16));
    return [taken = condition, offset](Wave& wave) { wave.pc += taken(wave) ? offset : 0; };
  }
  if (name == "s_getpc_b64") return decode_jump(syntax, true, false);
  if (name == "s_setpc_b64") return decode_jump(syntax, false, true);
  if (name == "s_swappc_b64") return decode_jump(syntax, true, true);
  if (name == "s_endpgm") return end_program;
  if (name == "s_sleep") return end_turn;
  // gfx11 follows a trap with the other two, in case the hardware ignores it.
  if (name == "s_trap" || name == "s_sethalt" || last == "sendmsg(MSG_RTN_GET_DOORBELL)") {
    refuse("the kernel trapped");
  }
  if (name == "s_barrier") return barrier;
  if (name == "ds_gws_barrier") return decode_grid_barrier(syntax);
  if (name == "ds_gws_init") return decode_grid_barrier_setup(syntax);
  if (name == "s_barrier_signal" || name == "s_barrier_wait") {
    expect_workgroup_barrier(syntax);
    return name == "s_barrier_signal" ? signal_barrier : await_barrier;
  }
  if (name == "s_barrier_signal_isfirst") {
    expect_workgroup_barrier(syntax);
    return signal_and_tell_if_first;
  }
  if (name == "s_getreg_b32") return decode_getreg(syntax);
  if (name == "s_setreg_b32" || name == "s_setreg_imm32_b32") return decode_setreg(syntax);
  if (name == "s_denorm_mode") {
    const auto mode = static_cast<u32>(parse_integer(last));
    return [mode](Wave& wave) { wave.denormal_mode = mode; };
  }
  if (name == "s_set_gpr_idx_on") return decode_indexing(syntax);
  if (name == "s_set_gpr_idx_off") return [](Wave& wave) { wave.indexed_operands = 0; };
  // An interrupt would wake the thread that serves printf and the like, which polls as well.
  if (last == "sendmsg(MSG_DEALLOC_VGPRS)" || last == "sendmsg(MSG_INTERRUPT)") return do_nothing;
  if (name == "s_memtime" || name == "s_memrealtime" || last == "sendmsg(MSG_RTN_GET_REALTIME)") {
    return read_clock(parse_scalar(syntax.operands.at(0)), 0, 64);
  }
  return {};
}

}  // namespace hipsim
