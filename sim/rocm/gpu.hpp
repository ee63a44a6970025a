// The GPU beneath AMD's runtime: the machine, and a thread that feeds it from the queues.
#pragma once

#include <list>
#include <mutex>

#include "machine/fair_mutex.hpp"
#include "rocm/packet_queue.hpp"

namespace hipsim::rocm {

class Gpu {
 public:
  Gpu();

  // Guards all the rest.
  FairMutex mutex;
  Machine machine;
  std::list<PacketQueue> queues;
  // Processor time spent on kernels. It is measured only for --stats.
  double seconds = 0;

 private:
  [[noreturn]] void work();
};

// Made at the first call, and never destroyed.
Gpu& gpu();

// Runs `body` under the lock, and stops the program if it throws.
template <class Body>
auto with_gpu(const Body& body) {
  try {
    const std::lock_guard lock(gpu().mutex);
    return body(gpu());
  } catch (const std::exception& error) {
    stop(error);
  }
}

}  // namespace hipsim::rocm
