#include "runtime/queue.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "faults/fault.hpp"
#include "machine/stats.hpp"

namespace hipsim {
namespace {

// Submitting more than this waits for room.
constexpr std::size_t max_commands = 256;

// The background thread waits this long after a submission, so that launches made one after
// another start together, as they would on a device that is as fast as the host.
constexpr std::chrono::milliseconds launch_latency{1};
// For this long it looks for more work by itself, which costs less than waking it for each launch.
constexpr std::chrono::milliseconds polling_time{50};

// Whether work in one stream waits for earlier work in the other.
bool are_ordered(const Stream& a, const Stream& b) {
  if (&a == &b) return true;
  return a.device == b.device && (a.kind == Stream::null || b.kind == Stream::null) &&
         a.kind != Stream::non_blocking && b.kind != Stream::non_blocking;
}

// Copies have engines of their own, so this holds up only kernels.
bool share_queue(const Stream& a, const Stream& b) {
  return a.device == b.device && a.hardware_queue == b.hardware_queue;
}

}  // namespace

void Queue::submit(const Stream& stream, const Launch& launch) {
  if (!scheduler_) scheduler_ = std::make_unique<Scheduler>(hardware_);
  const Fault* const fault = hardware_.settings.fault;
  if (fault != nullptr && fault->kernel_boundary != nullptr) fault->kernel_boundary(hardware_);
  add({&stream, launch, {}});
}

void Queue::submit(const Stream& stream, std::function<void()> task) {
  add({&stream, std::nullopt, std::move(task)});
}

void Queue::submit_wait(const Stream& stream, Arrival awaited) {
  add({&stream, std::nullopt, [] {}, std::move(awaited)});
}

bool Queue::submit_free(const Stream& stream, const Region& region) {
  if (!frees_.emplace(&region, false).second) return false;
  submit(stream, [this, &region] {
    frees_[&region] = true;
    release_freed_regions();
  });
  return true;
}

// Not while a kernel runs: if it races with the free, its stores may still be on their way there.
void Queue::release_freed_regions() {
  if (frees_.empty() || std::ranges::any_of(commands_, &Command::started)) return;
  std::erase_if(frees_, [&](const auto& entry) {
    if (entry.second) hardware_.memory.release(*entry.first);
    return entry.second;
  });
}

void Queue::add(Command command) {
  commands_.push_back(std::move(command));
  last_submission_ = std::chrono::steady_clock::now();
  work_until([&] { return commands_.size() <= max_commands; });
}

void Queue::start_ready_commands() {
  for (auto command = commands_.begin(); command != commands_.end();) {
    const auto precedes = [&](const Command& other) {
      return are_ordered(*other.stream, *command->stream) ||
             (other.launch && command->launch && share_queue(*other.stream, *command->stream));
    };
    const bool waits = command->awaited && !command->awaited->has_value();
    if (command->started || waits || std::any_of(commands_.begin(), command, precedes)) {
      ++command;
    } else if (std::optional<Launch>& launch = command->launch) {
      scheduler_->start_blocks(*launch);
      command++->started = true;
    } else {
      command->task();
      command = commands_.erase(command);
    }
  }
}

void Queue::advance() {
  const double start = hardware_.settings.stats ? thread_seconds() : 0;
  start_ready_commands();
  if (scheduler_) scheduler_->run_slice();
  commands_.remove_if([&](const Command& command) {
    if (!command.launch || !command.launch->finished()) return false;
    hardware_.memory.release(*command.launch->arguments);
    if (command.launch->grid_state) hardware_.memory.release(*command.launch->grid_state);
    return true;
  });
  release_freed_regions();
  if (hardware_.settings.stats) seconds_ += thread_seconds() - start;
}

void Queue::work_until(const std::function<bool()>& done) {
  ++working_threads_;
  while (!done()) {
    advance();
    mutex_.let_others_in();
  }
  --working_threads_;
  if (commands_.empty() || !hardware_.memory.has_host_visible_region()) return;
  if (!std::exchange(has_background_thread_, true)) {
    std::thread([this] { work_in_background(); }).detach();
  }
  work_left_.notify_one();
}

void Queue::work_in_background() {
  lock();
  try {
    for (;;) {
      const auto quiet_time = std::chrono::steady_clock::now() - last_submission_;
      if (commands_.empty() && quiet_time > polling_time) {
        work_left_.wait(*this);
      } else if (commands_.empty() || working_threads_ != 0 || quiet_time < launch_latency) {
        unlock();
        do {
          std::this_thread::sleep_for(launch_latency);
        } while (!mutex_.try_lock());
      } else {
        advance();
        mutex_.let_others_in();
      }
    }
  } catch (const std::exception& error) {
    stop(error);
  }
}

bool Queue::is_idle(const Stream& stream) const {
  // Waiting for the null stream includes the streams that it blocks.
  return std::ranges::none_of(commands_, [&](const Command& command) {
    return stream.kind == Stream::null ? are_ordered(stream, *command.stream)
                                       : command.stream == &stream;
  });
}

void Queue::finish(const Stream& stream) {
  work_until([&] { return is_idle(stream); });
}

void Queue::finish_device(int device) {
  work_until([&] {
    return std::ranges::none_of(
        commands_, [&](const Command& command) { return command.stream->device == device; });
  });
}

void Queue::finish_all() {
  work_until([&] { return commands_.empty(); });
}

}  // namespace hipsim
