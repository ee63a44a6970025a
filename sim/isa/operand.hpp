// Registers and constants as instructions name them.
#pragma once

#include <string>

#include "machine/wave.hpp"

namespace hipsim {

// How an instruction reads an operand, which decides what a constant means.
struct Type {
  enum Kind : u8 { none, bits, signed_integer, floating, flag, lane_index };

  Kind kind = none;
  u8 width = 0;
};

constexpr Type word_type{Type::bits, 32};

// The part of a 32-bit register that SDWA, op_sel or a ".h" selects.
struct Field {
  u8 first = 0;
  u8 width = 32;
  bool sign_extend = false;
};

constexpr Field low_half{0, 16};
constexpr Field high_half{16, 16};

struct Operand {
  // "null" and "off" are constants: they read as zero and ignore writes.
  enum Kind : u8 { constant, sgpr, vgpr };

  Kind kind = constant;
  Type type{};
  u8 words = 1;
  u16 index = 0;
  Field field{};
  bool absolute = false;
  bool negate = false;
  u64 value = 0;

  bool modified() const { return field.width != 32 || absolute || negate; }
};

// Says whether the text is a register, or a list of them, and nothing else.
bool parse_register(const std::string& text, Operand& operand);

Operand parse_operand(std::string text, Type type = word_type);

// For instructions that take no source modifiers, or only one kind of register.
Operand parse_plain(const std::string& text, Type type = word_type);
Operand parse_scalar(const std::string& text, Type type = word_type);
Operand parse_vgpr(const std::string& text, unsigned words = 1);

inline u64 read_scalar(const Wave& wave, const Operand& operand) {
  if (operand.kind == Operand::constant) return operand.value;
  return operand.words == 2 ? wave.pair(operand.index) : wave.sgprs[operand.index];
}

inline void write_scalar(Wave& wave, const Operand& operand, u64 value) {
  if (operand.kind == Operand::constant) return;
  if (operand.words == 2) {
    wave.set_pair(operand.index, value);
  } else {
    wave.sgprs[operand.index] = static_cast<u32>(value);
  }
}

inline u64 read_lane(const Wave& wave, const Operand& operand, unsigned lane) {
  if (operand.kind != Operand::vgpr) return read_scalar(wave, operand);
  const u64 low = wave.vgprs[operand.index][lane];
  return operand.words == 2 ? low | u64{wave.vgprs[operand.index + 1][lane]} << 32 : low;
}

inline void write_lane(Wave& wave, const Operand& operand, unsigned lane, u64 value) {
  wave.vgprs[operand.index][lane] = static_cast<u32>(value);
  if (operand.words == 2) wave.vgprs[operand.index + 1][lane] = static_cast<u32>(value >> 32);
}

}  // namespace hipsim
