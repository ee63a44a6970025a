// The kernel ABI, from "Initial Kernel Execution State" in LLVM's AMDGPU guide.
#include "machine/launch.hpp"

#include <algorithm>

namespace hipsim {
namespace {

bool has_bit(u32 word, unsigned bit) { return (word >> bit & 1) != 0; }

void set_scalar_registers(Wave& wave, const Launch& launch, const Architecture& architecture) {
  const KernelDescriptor& descriptor = launch.kernel->descriptor;
  // What each bit of the properties asks for, and in how many registers. Scratch is at address 0.
  const std::array<std::pair<unsigned, std::array<u64, 2>>, 7> user_registers{{
      {4, {0, u64{scratch_descriptor_flags} << 32}},
      {2, {launch.packet_address}},
      {2, {launch.queue_address}},
      {2, {launch.argument_address}},
      {2, {}},  // The dispatch's ID
      {2, {}},  // Flat scratch
      {1, {launch.scratch_size}},
  }};
  std::size_t next = 0;
  for (unsigned bit = 0; bit < user_registers.size(); ++bit) {
    if (!has_bit(descriptor.properties, bit)) continue;
    const auto& [count, values] = user_registers[bit];
    std::memcpy(&wave.sgprs[next], values.data(), count * sizeof(u32));
    next += count;
  }

  // Arguments are not preloaded: a kernel that asks for that begins with code to load them.
  const Dimensions& block = wave.block->index;
  next = bit_field(descriptor.resources2, 1, 5);
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (has_bit(descriptor.resources2, 7 + axis)) wave.sgprs[next++] = block[axis];
  }
  if (has_bit(descriptor.resources2, 10)) ++next;
  // The wave's offset in scratch.
  if (has_bit(descriptor.resources2, 0)) wave.sgprs[next] = 0;
  if (architecture.major >= 12) {
    wave.sgprs[first_ttmp_register + 9] = block[0];
    wave.sgprs[first_ttmp_register + 7] = block[1] | block[2] << 16;
  }
}

void set_thread_ids(Wave& wave, const Launch& launch, u32 first_thread, bool packed) {
  const auto [width, height, depth] = launch.block;
  const u64 axes = 1 + bit_field(launch.kernel->descriptor.resources2, 11, 2);
  Dimensions id{first_thread % width, first_thread / width % height, first_thread / width / height};
  for (unsigned lane = 0; lane < wave.size; ++lane) {
    if (packed) {
      wave.vgprs[0][lane] = id[0] | (axes > 1 ? id[1] << 10 : 0) | (axes > 2 ? id[2] << 20 : 0);
    } else {
      for (unsigned axis = 0; axis < axes; ++axis) wave.vgprs[axis][lane] = id[axis];
    }
    if (++id[0] < width) continue;
    id[0] = 0;
    if (++id[1] < height) continue;
    id[1] = 0;
    ++id[2];
  }
}

}  // namespace

void check_modes(const KernelDescriptor& descriptor, const Architecture& architecture) {
  constexpr unsigned ieee_mode_bit = 23;
  if (descriptor.wave_size() < architecture.wave_size) {
    refuse(architecture.name, " has no waves of ", descriptor.wave_size(), " lanes");
  }
  if (bit_field(descriptor.resources1, 12, 4) != 0) give_up("unknown rounding mode");
  if (architecture.major < 12 && !has_bit(descriptor.resources1, ieee_mode_bit)) {
    give_up("IEEE mode is off");
  }
}

void start_wave(Wave& wave, Block& block, unsigned index, Hardware& hardware) {
  const Launch& launch = *block.launch;
  const KernelDescriptor& descriptor = launch.kernel->descriptor;
  const Architecture& architecture = hardware.settings.target.architecture();
  wave.hardware = &hardware;
  wave.block = &block;
  wave.device = launch.device;
  wave.size = descriptor.wave_size();
  wave.state = Wave::State::running;
  wave.barrier_pending = false;
  wave.counters.reset();
  wave.rest = 0;
  wave.indexed_operands = 0;
  wave.denormal_mode = bit_field(descriptor.resources1, 16, 4);
  wave.scratch.reset(launch.scratch_size, wave.size);

  const u64 vgprs = std::min<u64>(8 * (1 + bit_field(descriptor.resources1, 0, 6)), 256);
  std::memset(wave.vgprs.data(), junk_byte, vgprs * sizeof(Lanes));
  std::memset(wave.sgprs.data(), junk_byte, sizeof wave.sgprs);
  wave.sgprs[scc_register] = 0;
  set_scalar_registers(wave, launch, architecture);

  const u32 first_thread = index * wave.size;
  set_thread_ids(wave, launch, first_thread, architecture.packed_thread_ids);
  const u64 threads = std::min<u64>(volume(launch.block) - first_thread, wave.size);
  wave.set_pair(exec_register, low_bits(threads));
}

}  // namespace hipsim
