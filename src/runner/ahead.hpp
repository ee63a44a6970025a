// Runs cases ahead of their turn, on several threads, so that the GPU does not wait for the host.
//
// Nobody can say which of several kernels faulted. So a process that meets trouble here only names
// its suspects, and scripts/run-tests has another run the same tests one case at a time.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "finding.hpp"

namespace cts {

class Ahead {
 public:
  struct Job {
    Job(Parameters its_parameters, CaseBody its_body)
        : parameters(std::move(its_parameters)), body(std::move(its_body)) {}

    Parameters parameters;
    CaseBody body;
    std::optional<Finding> finding;  // none if it threw
    // A suspect is running, or has met an error of the runtime.
    enum class State { waiting, suspect, ended };
    std::atomic<State> state = State::waiting;
  };

  struct Test {
    std::string name;
    std::vector<std::string> required;  // its tags that --require names
    std::list<Job> jobs = {};           // all its cases, or none if it has to wait for its turn
  };

  struct Group {
    std::vector<Test> tests;
    std::size_t unfinished_jobs = 0;
  };

  // Their jobs start after those of earlier groups.
  void add_group(std::vector<Test> tests, unsigned threads);

  // Waits for the oldest group. Returns an error of the runtime at once, with other jobs still
  // running. The process must then end.
  std::optional<Outcome> wait();
  std::vector<Test> take_oldest();

  [[nodiscard]] const std::deque<Group>& groups() const { return groups_; }

 private:
  struct Task {
    Group* group;
    const Test* test;
    Job* job;
  };

  Finding evaluate(const Task& task);
  [[noreturn]] void work();

  std::deque<Group> groups_;
  unsigned threads_ = 0;  // which live as long as the process, and so keep their buffers
  std::atomic<std::uint64_t> iterations_ = 0;

  std::mutex mutex_;  // for the rest, and the groups' counts
  std::condition_variable has_work_;
  std::condition_variable has_ended_;
  std::deque<Task> tasks_;
  std::optional<Outcome> error_;
};

}  // namespace cts
