// One run of a kernel: its arguments, and the state in which its waves start.
#pragma once

#include <array>

#include "machine/program.hpp"

namespace hipsim {

using Dimensions = std::array<u32, 3>;

inline u64 volume(const Dimensions& sides) { return u64{sides[0]} * sides[1] * sides[2]; }

// Of the fences around a launch, numbered as in a dispatch packet's header.
enum class FenceScope { none, agent, system };

struct Launch {
  const Kernel* kernel;
  Program* program;
  int device;
  Dimensions grid;
  Dimensions block;
  u32 dynamic_lds_size;
  FenceScope acquire = FenceScope::system;
  FenceScope release = FenceScope::system;

  // The kernel's arguments, followed by the dispatch packet.
  const Region* arguments = nullptr;
  u64 started_blocks = 0;
  u64 running_blocks = 0;
  u64 instructions_since_a_wave_ended = 0;

  u32 lds_size() const { return kernel->descriptor.lds_size + dynamic_lds_size; }
  bool finished() const { return started_blocks == volume(grid) && running_blocks == 0; }
};

// Copies the explicit arguments and fills in the hidden ones. Refuses a kernel that needs something
// that hipsim lacks.
void prepare_launch(Launch& launch, void* const* values, Hardware& hardware);

// Gives the wave with this index in its block its first register values.
void start_wave(Wave& wave, Block& block, unsigned index, Hardware& hardware);

}  // namespace hipsim
