// An instruction as one block ran it, for messages.
#pragma once

#include "machine/launch.hpp"

namespace hipsim {

struct Site {
  Site() = default;
  Site(const Wave& wave, const Instruction& where)
      : kernel(wave.block->launch->kernel),
        program(wave.block->launch->program),
        block(wave.block->index),
        instruction(&where) {}

  // Indented lines, each after a line break: the kernel, the address, the instruction, the source.
  std::string describe() const;

  const Kernel* kernel = nullptr;
  const Program* program = nullptr;
  Dimensions block{};
  const Instruction* instruction = nullptr;
};

}  // namespace hipsim
