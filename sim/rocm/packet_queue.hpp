// A queue of AQL packets, as the "HSA Platform System Architecture Specification" has them.
#pragma once

#include <hsa/hsa.h>

#include <functional>
#include <optional>

#include "machine/scheduler.hpp"
#include "rocm/executables.hpp"

namespace hipsim::rocm {

// What the queues share.
struct Machine {
  Hardware hardware{import_settings()};
  Scheduler scheduler{hardware};
  Executables executables;
  // Wakes the host's threads that sleep on an event.
  std::function<void(u32 event)> wake;
};

// Takes one packet at a time, as if each had its barrier bit set.
class PacketQueue {
 public:
  // Both addresses are the GPU's.
  PacketQueue(Machine& machine, u64 ring, u64 ring_bytes, u64 read_index)
      : machine_(machine), ring_(ring), ring_bytes_(ring_bytes), read_index_(read_index) {}

  // Starts or completes a packet if it can. Returns false if there is nothing to do for now.
  bool advance();
  // Runs a kernel that has started to its end, and leaves the packets behind it.
  void finish_kernel();
  u64 ring() const { return ring_; }
  // Gives its kernels the grid barrier.
  void make_cooperative() { is_cooperative_ = true; }

 private:
  template <class T>
  T& at(u64 address) const;
  i64 value_of(hsa_signal_t signal) const;
  bool is_released(u64 address, u16 header) const;
  void check_commands(u64 address) const;
  void dispatch(u64 address, u16 header);
  void complete(u64 address);

  Machine& machine_;
  u64 ring_;
  u64 ring_bytes_;
  u64 read_index_;
  std::optional<Launch> launch_;
  u64 start_time_ = 0;
  bool is_cooperative_ = false;
  u64 grid_barrier_waves_ = 0;
};

}  // namespace hipsim::rocm
