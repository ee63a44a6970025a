// The kernel ABI, from "Initial Kernel Execution State" in LLVM's AMDGPU guide.
#include "machine/launch.hpp"

#include <algorithm>

namespace hipsim {
namespace {

// HSA's kernel dispatch packet.
struct DispatchPacket {
  u16 header;
  u16 dimensions;
  std::array<u16, 4> block;
  Dimensions grid_in_threads;
  u32 scratch_size;
  u32 lds_size;
  std::array<u64, 4> unused;
};
static_assert(sizeof(DispatchPacket) == 64);

constexpr unsigned wave32_property = 10;
constexpr unsigned dynamic_stack_property = 11;
// The default of hipLimitStackSize.
constexpr u32 dynamic_stack_size = 1024;

// These are zero. Those that are pointers serve features that hipsim lacks, and fault when used.
constexpr auto zero_arguments = std::to_array<std::string_view>(
    {"none", "remainder", "global_offset", "printf_buffer", "hostcall_buffer", "heap_v1",
     "default_queue", "completion_action", "multigrid_sync_arg", "queue_ptr"});

bool has_bit(u32 word, unsigned bit) { return (word >> bit & 1) != 0; }

u32 scratch_size(const KernelDescriptor& descriptor) {
  const bool dynamic = has_bit(descriptor.properties, dynamic_stack_property);
  return std::max(descriptor.scratch_size, dynamic ? dynamic_stack_size : 0);
}

u16 dimension_count(const Launch& launch) {
  const auto used = [&](std::size_t axis) { return launch.grid[axis] * launch.block[axis] > 1; };
  return used(2) ? 3 : used(1) ? 2 : 1;
}

u64 hidden_argument(const Launch& launch, std::string_view kind) {
  std::size_t axis = 0;
  if (kind.ends_with("_x") || kind.ends_with("_y") || kind.ends_with("_z")) {
    axis = kind.back() - 'x';
    kind.remove_suffix(2);
  }
  if (kind == "block_count") return launch.grid[axis];
  if (kind == "group_size") return launch.block[axis];
  if (kind == "grid_dims") return dimension_count(launch);
  if (kind == "dynamic_lds_size") return launch.dynamic_lds_size;
  if (std::ranges::count(zero_arguments, kind) == 0) refuse("unknown hidden argument ", kind);
  return 0;
}

u64 packet_offset(const Kernel& kernel) {
  return round_up(kernel.metadata.argument_bytes, sizeof(DispatchPacket));
}

void check_modes(const KernelDescriptor& descriptor, const Architecture& architecture) {
  constexpr unsigned ieee_mode_bit = 23;
  if (has_bit(descriptor.properties, wave32_property) != (architecture.wave_size == 32)) {
    refuse("waves on ", architecture.name, " must have ", architecture.wave_size, " lanes");
  }
  if (bit_field(descriptor.resources1, 12, 4) != 0) refuse("unknown rounding mode");
  if (architecture.major < 12 && !has_bit(descriptor.resources1, ieee_mode_bit)) {
    refuse("IEEE mode is off");
  }
  if (descriptor.preloaded_arguments != 0) refuse("arguments cannot be preloaded");
}

void set_scalar_registers(Wave& wave, const Launch& launch, const Architecture& architecture) {
  const KernelDescriptor& descriptor = launch.kernel->descriptor;
  const u64 arguments = launch.arguments->base;
  // What each bit of the properties asks for, and in how many registers. Scratch is at address 0.
  const std::array<std::pair<unsigned, std::array<u64, 2>>, 7> user_registers{{
      {4, {0, u64{scratch_descriptor_flags} << 32}},
      {2, {arguments + packet_offset(*launch.kernel)}},
      {2, {}},  // The queue
      {2, {arguments}},
      {2, {}},  // The dispatch's ID
      {2, {}},  // Flat scratch
      {1, {scratch_size(descriptor)}},
  }};
  std::size_t next = 0;
  for (unsigned bit = 0; bit < user_registers.size(); ++bit) {
    if (!has_bit(descriptor.properties, bit)) continue;
    const auto& [count, values] = user_registers[bit];
    std::memcpy(&wave.sgprs[next], values.data(), count * sizeof(u32));
    next += count;
  }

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

void prepare_launch(Launch& launch, void* const* values, Hardware& hardware) {
  const Kernel& kernel = *launch.kernel;
  check_modes(kernel.descriptor, hardware.settings.target.architecture());
  launch.arguments =
      hardware.memory.allocate({.origin = Origin::arguments,
                                .device = launch.device,
                                .writable = false,
                                .size = packet_offset(kernel) + sizeof(DispatchPacket)});
  if (launch.arguments == nullptr) refuse("no memory is left for its arguments");

  for (const Argument& argument : kernel.metadata.arguments) {
    constexpr std::string_view hidden = "hidden_";
    if (argument.offset + argument.size > kernel.metadata.argument_bytes) {
      refuse("an argument lies outside the argument segment");
    }
    std::byte* const target = launch.arguments->bytes + argument.offset;
    if (argument.kind.starts_with(hidden)) {
      const u64 value = hidden_argument(launch, argument.kind.substr(hidden.size()));
      std::memcpy(target, &value, std::min(argument.size, sizeof value));
    } else {
      std::memcpy(target, *values++, argument.size);
    }
  }

  DispatchPacket packet{};
  packet.dimensions = dimension_count(launch);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    packet.block[axis] = static_cast<u16>(launch.block[axis]);
    packet.grid_in_threads[axis] = launch.grid[axis] * launch.block[axis];
  }
  packet.scratch_size = scratch_size(kernel.descriptor);
  packet.lds_size = launch.lds_size();
  std::memcpy(launch.arguments->bytes + packet_offset(kernel), &packet, sizeof packet);
}

void start_wave(Wave& wave, Block& block, unsigned index, Hardware& hardware) {
  const Launch& launch = *block.launch;
  const KernelDescriptor& descriptor = launch.kernel->descriptor;
  const Architecture& architecture = hardware.settings.target.architecture();
  wave.hardware = &hardware;
  wave.block = &block;
  wave.device = launch.device;
  wave.size = architecture.wave_size;
  wave.state = Wave::State::running;
  wave.barrier_pending = false;
  wave.counters.reset();
  wave.rest = 0;
  wave.denormal_mode = bit_field(descriptor.resources1, 16, 4);
  wave.scratch.reset(scratch_size(descriptor), wave.size);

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
