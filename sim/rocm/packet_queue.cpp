#include "rocm/packet_queue.hpp"

#include <hsa/amd_hsa_signal.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <utility>

#include "faults/fault.hpp"

namespace hipsim::rocm {
namespace {

constexpr u64 packet_size = 64;

// AMD's own packets, which older headers lack. The byte after the header tells them apart.
enum VendorFormat : u8 { pm4_commands = 1, barrier_value = 2 };

struct CommandsPacket {
  u32 header;
  u32 jump;
  u64 address;
  u32 size_and_flags;
};

struct BarrierValuePacket {
  u64 header;
  hsa_signal_t signal;
  i64 value;
  i64 mask;
  u32 condition;
};

u64 type_of(u16 header) { return bit_field(header, HSA_PACKET_HEADER_TYPE, 8); }

FenceScope acquire_of(u16 header) {
  return static_cast<FenceScope>(bit_field(header, HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE, 2));
}

FenceScope release_of(u16 header) {
  return static_cast<FenceScope>(bit_field(header, HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE, 2));
}

bool holds(u32 condition, i64 left, i64 right) {
  switch (condition) {
    case HSA_SIGNAL_CONDITION_EQ: return left == right;
    case HSA_SIGNAL_CONDITION_NE: return left != right;
    case HSA_SIGNAL_CONDITION_LT: return left < right;
    case HSA_SIGNAL_CONDITION_GTE: return left >= right;
    default: give_up("unknown condition ", condition, " in a barrier packet");
  }
}

// ROCr's own clock, so that time stamps need no conversion.
u64 nanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

// While it lives the machine has no fault and a fixed seed. A test then sees what a fault did to
// its own kernel and not to a copy, and its schedule does not depend on how the runtime copies.
class SoundMachine {
 public:
  explicit SoundMachine(Hardware& hardware) : hardware_(hardware) { swap(); }
  SoundMachine(const SoundMachine&) = delete;
  ~SoundMachine() { swap(); }

 private:
  void swap() {
    std::swap(hardware_.settings.fault, fault_);
    std::swap(hardware_.fault_state, fault_state_);
    std::swap(hardware_.random, random_);
  }

  Hardware& hardware_;
  const Fault* fault_ = nullptr;
  std::shared_ptr<FaultState> fault_state_;
  Random random_{0};
};

}  // namespace

template <class T>
T& PacketQueue::at(u64 address) const {
  const Region* const region = machine_.hardware.memory.find(address);
  if (region == nullptr || !region->holds(address, sizeof(T))) {
    refuse("a queue or a packet points to ", hex(address), ", outside any allocation");
  }
  return *reinterpret_cast<T*>(region->at(address));
}

i64 PacketQueue::value_of(hsa_signal_t signal) const {
  return std::atomic_ref(at<i64>(signal.handle + offsetof(amd_signal_t, value))).load();
}

// ROCr sends PM4 commands to invalidate the caches after it has loaded code.
void PacketQueue::check_commands(u64 address) const {
  constexpr u64 acquire_memory = 0x58;
  const auto& packet = at<CommandsPacket>(address);
  const u64 words = bit_field(packet.size_and_flags, 0, 20);
  for (u64 word = 0; word < words;) {
    const u32 command = at<u32>(packet.address + 4 * word);
    const u64 opcode = bit_field(command, 8, 8);
    if (opcode != acquire_memory) give_up("unknown PM4 command ", hex(opcode));
    word += 2 + bit_field(command, 16, 14);
  }
  machine_.scheduler.fence(0, FenceScope::system, FenceScope::system);
}

// Whether a packet that launches nothing has what it waits for.
bool PacketQueue::is_released(u64 address, u16 header) const {
  const u64 type = type_of(header);
  if (type == HSA_PACKET_TYPE_BARRIER_AND) {
    return std::ranges::all_of(
        at<hsa_barrier_and_packet_t>(address).dep_signal,
        [&](hsa_signal_t signal) { return signal.handle == 0 || value_of(signal) == 0; });
  }
  if (type != HSA_PACKET_TYPE_VENDOR_SPECIFIC) give_up("unknown type of packet: ", type);
  const unsigned format = at<u8>(address + sizeof header);
  if (format == pm4_commands) {
    check_commands(address);
    return true;
  }
  if (format != barrier_value) give_up("unknown format of AMD's packets: ", format);
  const auto& packet = at<BarrierValuePacket>(address);
  return packet.signal.handle == 0 ||
         holds(packet.condition, value_of(packet.signal) & packet.mask, packet.value);
}

void PacketQueue::dispatch(u64 address, u16 header) {
  Hardware& hardware = machine_.hardware;
  const auto& packet = at<hsa_kernel_dispatch_packet_t>(address);
  const LoadedKernel& loaded = machine_.executables.find(packet.kernel_object, hardware);
  const Dimensions threads{packet.grid_size_x, packet.grid_size_y, packet.grid_size_z};
  Launch& launch = launch_.emplace(
      Launch{.kernel = &loaded.kernel,
             .program = loaded.program,
             .device = 0,
             .grid = {},
             .block = {packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z},
             .dynamic_lds_size = packet.group_segment_size - loaded.kernel.descriptor.lds_size,
             .release = release_of(header),
             .argument_address = reinterpret_cast<u64>(packet.kernarg_address),
             .packet_address = address,
             .queue_address = read_index_ - offsetof(amd_queue_t, read_dispatch_id),
             .scratch_size = packet.private_segment_size,
             .grid_barrier_waves = is_cooperative_ ? &grid_barrier_waves_ : nullptr});
  try {
    check_modes(loaded.kernel.descriptor, hardware.settings.target.architecture());
    if (packet.group_segment_size < loaded.kernel.descriptor.lds_size) {
      refuse("its packet gives it too little LDS");
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (threads[axis] == 0 || launch.block[axis] == 0 ||
          threads[axis] % launch.block[axis] != 0) {
        give_up("its grid is not a whole number of blocks");
      }
      launch.grid[axis] = threads[axis] / launch.block[axis];
    }
  } catch (const std::exception& error) {
    rethrow_as(error, "cannot launch ", demangle(loaded.kernel.name), ": ", error.what());
  }

  if (loaded.is_runtimes) {
    const SoundMachine sound(hardware);
    machine_.scheduler.start_blocks(launch);
    finish_kernel();
    return;
  }
  const Fault* const fault = hardware.settings.fault;
  if (fault != nullptr && fault->kernel_boundary != nullptr) fault->kernel_boundary(hardware);
  machine_.scheduler.start_blocks(launch);
}

void PacketQueue::finish_kernel() {
  while (launch_ && !launch_->finished()) machine_.scheduler.run_slice();
}

void PacketQueue::complete(u64 address) {
  // Every type of packet has its signal in the same place.
  const u64 handle = at<hsa_barrier_and_packet_t>(address).completion_signal.handle;
  std::atomic_ref(at<u16>(address)).store(HSA_PACKET_TYPE_INVALID);
  ++std::atomic_ref(at<u64>(read_index_));
  if (handle == 0) return;
  auto& signal = at<amd_signal_t>(handle);
  signal.start_ts = start_time_;
  signal.end_ts = nanoseconds();
  // The host may free the signal as soon as it has changed.
  const u32 event = signal.event_mailbox_ptr != 0 ? signal.event_id : 0;
  --std::atomic_ref(at<i64>(handle + offsetof(amd_signal_t, value)));
  if (event != 0) machine_.wake(event);
}

bool PacketQueue::advance() {
  const u64 address = ring_ + at<u64>(read_index_) * packet_size % ring_bytes_;
  if (launch_) {
    if (!launch_->finished()) return true;
    launch_.reset();
    complete(address);
    return true;
  }
  const u16 header = std::atomic_ref(at<u16>(address)).load();
  if (type_of(header) == HSA_PACKET_TYPE_INVALID) return false;
  start_time_ = nanoseconds();
  if (type_of(header) == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
    dispatch(address, header);
    return true;
  }
  if (!is_released(address, header)) return false;
  machine_.scheduler.fence(0, acquire_of(header), release_of(header));
  complete(address);
  return true;
}

}  // namespace hipsim::rocm
