// The work that streams have been given, and the threads that do it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "machine/fair_mutex.hpp"
#include "machine/scheduler.hpp"

namespace hipsim {

struct Stream {
  enum Kind { null, blocking, non_blocking };

  int device;
  Kind kind;
  u64 hardware_queue = 0;
};

// The time at which a stream got to an event, and empty until then.
using Arrival = std::shared_ptr<std::optional<u64>>;

// Work is done by whichever thread waits for it, which makes a run repeatable. Only while the host
// could watch a kernel through shared memory does a thread of hipsim's own keep the work going.
class Queue {
 public:
  explicit Queue(Hardware& hardware) : hardware_(hardware) {}

  // Guards all of hipsim. Whoever calls the other members holds it.
  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

  void submit(const Stream& stream, const Launch& launch);
  void submit(const Stream& stream, std::function<void()> task);
  // Holds up the stream's later work. The arrival was submitted earlier, so waits form no cycle.
  void submit_wait(const Stream& stream, Arrival awaited);
  // Returns false if a stream is already to free the region.
  bool submit_free(const Stream& stream, const Region& region);

  bool is_idle(const Stream& stream) const;
  // Does a little of the work.
  void advance();
  void work_until(const std::function<bool()>& done);
  void finish(const Stream& stream);
  void finish_device(int device);
  void finish_all();

  // Processor time spent on kernels. It is measured only for --stats.
  double seconds() const { return seconds_; }

 private:
  struct Command {
    const Stream* stream;
    std::optional<Launch> launch;
    std::function<void()> task;
    Arrival awaited{};
    bool started = false;
  };

  void add(Command command);
  void start_ready_commands();
  void release_freed_regions();
  [[noreturn]] void work_in_background();

  Hardware& hardware_;
  // Made at the first launch, since it loads the disassembler.
  std::unique_ptr<Scheduler> scheduler_;
  // In the order of submission.
  std::list<Command> commands_;
  // The regions that streams are to free, and whether the stream has got there.
  std::map<const Region*, bool> frees_;
  double seconds_ = 0;

  FairMutex mutex_;
  int working_threads_ = 0;
  bool has_background_thread_ = false;
  std::condition_variable_any work_left_;
  std::chrono::steady_clock::time_point last_submission_;
};

}  // namespace hipsim
