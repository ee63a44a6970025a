#include "runtime/arguments.hpp"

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

// The device library's mg_info, which cooperative groups read.
struct GridState {
  u64 sync_of_all_grids = 0;
  u32 grid = 0;
  u32 grids = 1;
  u64 threads_before = 0;
  u64 threads = 0;
  u64 sync_of_this_grid = 0;
  u64 blocks = 0;
};

constexpr unsigned dynamic_stack_property = 11;
// The default of hipLimitStackSize.
constexpr u32 dynamic_stack_size = 1024;

// These are zero. Those that are pointers serve features that hipsim lacks, and fault when used.
constexpr auto zero_arguments = std::to_array<std::string_view>(
    {"none", "remainder", "global_offset", "default_queue", "completion_action", "queue_ptr"});
constexpr auto host_services =
    std::to_array<std::string_view>({"printf_buffer", "hostcall_buffer", "heap_v1"});

u32 scratch_size(const KernelDescriptor& descriptor) {
  const bool dynamic = bit_field(descriptor.properties, dynamic_stack_property, 1) != 0;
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
  if (kind == "multigrid_sync_arg") return launch.grid_state ? launch.grid_state->base : 0;
  if (std::ranges::count(host_services, kind) != 0) return missing_service_aperture;
  if (std::ranges::count(zero_arguments, kind) == 0) give_up("unknown hidden argument ", kind);
  return 0;
}

u64 packet_offset(const Kernel& kernel) {
  return round_up(kernel.metadata.argument_bytes, sizeof(DispatchPacket));
}

}  // namespace

void prepare_cooperation(Launch& launch, Hardware& hardware) {
  launch.grid_state = hardware.memory.allocate(
      {.origin = Origin::arguments, .device = launch.device, .size = sizeof(GridState)});
  if (launch.grid_state == nullptr) give_up("no memory is left for its arguments");
  const GridState state{.threads = volume(launch.grid) * volume(launch.block),
                        .blocks = volume(launch.grid)};
  std::memcpy(launch.grid_state->bytes, &state, sizeof state);
}

void prepare_launch(Launch& launch, void* const* values, Hardware& hardware) {
  const Kernel& kernel = *launch.kernel;
  check_modes(kernel.descriptor, hardware.settings.target.architecture());
  launch.arguments =
      hardware.memory.allocate({.origin = Origin::arguments,
                                .device = launch.device,
                                .writable = false,
                                .size = packet_offset(kernel) + sizeof(DispatchPacket)});
  if (launch.arguments == nullptr) give_up("no memory is left for its arguments");

  launch.argument_address = launch.arguments->base;
  launch.packet_address = launch.argument_address + packet_offset(kernel);
  launch.scratch_size = scratch_size(kernel.descriptor);

  for (const Argument& argument : kernel.metadata.arguments) {
    if (argument.offset + argument.size > kernel.metadata.argument_bytes) {
      refuse("an argument lies outside the argument segment");
    }
    std::byte* const target = launch.arguments->bytes + argument.offset;
    if (argument.is_hidden()) {
      const u64 value = hidden_argument(launch, argument.kind.substr(hidden_prefix.size()));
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
  packet.scratch_size = launch.scratch_size;
  packet.lds_size = launch.lds_size();
  std::memcpy(launch.arguments->bytes + packet_offset(kernel), &packet, sizeof packet);
}

}  // namespace hipsim
