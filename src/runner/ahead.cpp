#include "ahead.hpp"

#include <malloc.h>

#include <algorithm>
#include <random>
#include <thread>

#include "cts/runner/options.hpp"
#include "watchdog.hpp"

namespace cts {
namespace {

thread_local bool is_worker = false;

// Or each large plan would be mapped and faulted in anew, under a lock that all threads share.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
}

}  // namespace

bool is_running_ahead() { return is_worker; }

Finding Ahead::evaluate(const Task& task) {
  return over_iterations({0, options().iterations}, [&](std::uint64_t iteration) {
    Outcome outcome = attempt(
        task.job->body,
        seed_of_case(seed_of_iteration(iteration), task.test->name, task.job->parameters.name()));
    ++iterations_;
    return outcome;
  });
}

void Ahead::work() {
  is_worker = true;
  for (std::unique_lock lock(mutex_);;) {
    has_work_.wait(lock, [&] { return !tasks_.empty() && !error_; });
    const Task task = tasks_.front();
    Job* const job = task.job;
    tasks_.pop_front();
    lock.unlock();
    job->state = Job::State::suspect;
    try {
      job->finding = evaluate(task);
    } catch (const std::exception&) {
      job->finding.reset();  // in its turn it throws again, and that ends the run properly
    }
    const bool has_error = job->finding && job->finding->outcome.status == Outcome::Status::fail &&
                           job->finding->outcome.kind == FailureKind::hip_error;
    if (!has_error) job->state = Job::State::ended;
    lock.lock();
    if (has_error && !error_) error_ = job->finding->outcome;
    if (--task.group->unfinished_jobs == 0 || has_error) has_ended_.notify_one();
  }
}

void Ahead::add_group(std::vector<Test> tests, unsigned threads) {
  if (threads_ == 0) keep_freed_memory();
  for (; threads_ < threads; ++threads_) std::thread([this] { work(); }).detach();
  Watchdog::claim_signals();
  Group& group = groups_.emplace_back(Group{std::move(tests)});
  std::vector<Task> tasks;
  for (Test& test : group.tests) {
    for (Job& job : test.jobs) tasks.push_back({&group, &test, &job});
  }
  group.unfinished_jobs = tasks.size();
  // Neighbours wait for the same thing, be it the link to the host, the GPU's room or a core.
  std::shuffle(tasks.begin(), tasks.end(), std::minstd_rand(options().seed));
  const std::scoped_lock lock(mutex_);
  tasks_.insert(tasks_.end(), tasks.begin(), tasks.end());
  has_work_.notify_all();
}

std::optional<Outcome> Ahead::wait() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  const auto is_over = [&] { return groups_.front().unfinished_jobs == 0 || error_; };
  // Cases slow each other down, so the deadline is for any of them to get on.
  while (!is_over()) {
    const Deadline deadline(options().deadline_seconds);
    for (const std::uint64_t before = iterations_; iterations_ == before && !is_over();) {
      has_ended_.wait_for(lock, 50ms);
    }
  }
  return error_;
}

std::vector<Ahead::Test> Ahead::take_oldest() {
  std::vector<Test> tests = std::move(groups_.front().tests);
  groups_.pop_front();
  return tests;
}

}  // namespace cts
