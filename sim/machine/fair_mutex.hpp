// A mutex that a busy thread can pass to those that wait for it.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

namespace hipsim {

class FairMutex {
 public:
  void lock() {
    ++waiting_;
    mutex_.lock();
    --waiting_;
  }
  bool try_lock() { return mutex_.try_lock(); }
  void unlock() { mutex_.unlock(); }

  // A thread that only unlocked and locked a plain mutex would keep it.
  void let_others_in() {
    if (waiting_ == 0) return;
    unlock();
    while (waiting_ != 0) std::this_thread::yield();
    lock();
  }

 private:
  std::mutex mutex_;
  std::atomic<int> waiting_ = 0;
};

}  // namespace hipsim
