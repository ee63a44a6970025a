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
  FenceScope release = FenceScope::system;

  u64 argument_address = 0;
  u64 packet_address = 0;
  u64 queue_address = 0;
  // In bytes for each lane.
  u32 scratch_size = 0;
  // Where hipsim's own runtime keeps the arguments and the packet.
  const Region* arguments = nullptr;
  // What the device library keeps of a cooperative launch; null for any other.
  const Region* grid_state = nullptr;
  // On AMD's cooperative queue, how many waves an earlier kernel has set the grid barrier up for.
  u64* grid_barrier_waves = nullptr;
  u64 grid_barrier_arrivals = 0;
  u64 started_blocks = 0;
  u64 running_blocks = 0;
  u64 instructions_since_a_wave_ended = 0;

  u32 lds_size() const { return kernel->descriptor.lds_size + dynamic_lds_size; }
  bool finished() const { return started_blocks == volume(grid) && running_blocks == 0; }
};

// Refuses a kernel that needs a mode that hipsim lacks.
void check_modes(const KernelDescriptor& descriptor, const Architecture& architecture);

// Gives the wave with this index in its block its first register values.
void start_wave(Wave& wave, Block& block, unsigned index, Hardware& hardware);

}  // namespace hipsim
