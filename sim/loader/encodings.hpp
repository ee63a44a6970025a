// Checks the disassembler's text against the encoding. comgr may be older than the compiler, and
// then prints some instructions as if bits that it does not know were not there.
#pragma once

#include <optional>

#include "loader/disassembler.hpp"

namespace hipsim {

struct Reading : Disassembly {
  // A modifier's bit that is set, but that the text does not show. Such an instruction must not
  // run.
  std::optional<unsigned> lost_bit{};
};

// The first instruction, with the halves of registers and the constants as the encoding has them.
Reading read_instruction(const Disassembler& disassembler, const Architecture& architecture,
                         Bytes code);

}  // namespace hipsim
