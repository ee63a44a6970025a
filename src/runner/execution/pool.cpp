#include "runner/execution/pool.hpp"

#include <malloc.h>

#include <algorithm>

#include "cts/runner/watchdog.hpp"

namespace cts {
namespace {

// Or each large plan would be mapped and faulted in anew, under a lock that all threads share.
void keep_freed_memory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
}

}  // namespace

Gpu& Context::gpu() {
  if (!gpu_) gpu_ = machine_.open_gpu(*this);
  return *gpu_;
}

Pool::~Pool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Pool::use_threads(unsigned count) {
  if (threads_.empty()) keep_freed_memory();
  const std::scoped_lock lock(mutex_);
  threads_in_use_ = count;
  for (unsigned index = threads_.size(); index < count; ++index) {
    threads_.emplace_back([this, index, context = std::make_shared<Context>(setup_, machine_)] {
      work(index, *context);
    });
  }
}

void Pool::add(std::vector<Job> jobs) {
  const std::scoped_lock lock(mutex_);
  if (!error_) std::ranges::move(jobs, std::back_inserter(waiting_));
  has_work_.notify_all();
}

void Pool::wait(std::size_t jobs_left) {
  std::unique_lock lock(mutex_);
  awaited_ = jobs_left;
  has_room_.wait(lock, [&] { return waiting_.size() + running_ <= (error_ ? 0 : jobs_left); });
  if (error_) std::rethrow_exception(error_);
}

void Pool::work(unsigned index, Context& context) {
  const SignalStack stack;
  for (std::unique_lock lock(mutex_);;) {
    has_work_.wait(lock,
                   [&] { return closing_ || (index < threads_in_use_ && !waiting_.empty()); });
    if (closing_) return;
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    ++running_;
    context.shares_gpu = threads_in_use_ > 1;
    lock.unlock();
    std::exception_ptr error;
    try {
      std::exchange(job, {})(context);
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    --running_;
    if (error && !error_) error_ = error;
    if (error_) waiting_.clear();
    if (waiting_.size() + running_ <= awaited_) has_room_.notify_one();
  }
}

}  // namespace cts
