// The threads that run every case, each with a Context of its own.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "cts/runner/machine.hpp"

namespace cts {

class Pool {
 public:
  using Job = std::function<void(Context&)>;

  Pool(const Setup& setup, Machine& machine) : setup_(setup), machine_(machine) {}
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  // While no job is left. One thread takes the jobs in their order.
  void use_threads(unsigned count);

  void add(std::vector<Job> jobs);

  // Until at most so many jobs are waiting or running. If a job has thrown, no further one starts,
  // and this throws the same once the running ones have ended.
  void wait(std::size_t jobs_left = 0);

 private:
  void work(unsigned index, Context& context);

  const Setup& setup_;
  Machine& machine_;
  std::vector<std::thread> threads_;

  std::mutex mutex_;  // for the rest
  std::condition_variable has_work_;
  std::condition_variable has_room_;
  std::deque<Job> waiting_;
  std::size_t running_ = 0;
  std::size_t awaited_ = 0;
  unsigned threads_in_use_ = 0;
  bool closing_ = false;
  std::exception_ptr error_;
};

}  // namespace cts
