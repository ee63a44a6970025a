// A mutex for what every thread needs often, and for a few microseconds.
#pragma once

#include <mutex>
#include <thread>

namespace cts {

// Waking a thread takes longer than that, above all in a virtual machine. So a thread tries again
// for a while before it sleeps.
class EagerMutex {
 public:
  void lock() {
    constexpr int tries = 200;
    for (int i = 0; i < tries; ++i) {
      if (mutex_.try_lock()) return;
      std::this_thread::yield();
    }
    mutex_.lock();
  }

  void unlock() { mutex_.unlock(); }

 private:
  std::recursive_mutex mutex_;
};

}  // namespace cts
