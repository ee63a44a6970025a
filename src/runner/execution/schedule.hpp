// Decides which cases run when, and beside which others.
#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "cts/runner/main.hpp"
#include "runner/execution/pool.hpp"
#include "runner/execution/work.hpp"
#include "runner/records/recorder.hpp"

namespace cts {

class Schedule {
 public:
  struct Hooks {
    ReproducerWriter write_reproducer;
    std::function<void(const Death&)> die;  // does not return
    int abort_after;                        // so many red tests, if it is positive
  };

  Schedule(Setup setup, Work work, Machine& machine, Recorder& recorder, Hooks hooks);

  // Both throw what has to end the run, such as BadInput.
  void compile_ahead(const std::vector<Test>& tests);
  void run(const std::vector<Test>& tests);

 private:
  using Phases = std::map<Sharing, std::vector<Test>>;
  using Jobs = std::vector<Pool::Job>;

  [[nodiscard]] unsigned threads() const;
  [[nodiscard]] bool is_out_of_time() const;
  void run_round(std::vector<Test> tests);
  void run_in_series(const std::vector<Test>& tests);
  void run_side_by_side(Phases& phases);
  std::shared_ptr<OpenTest> open(const Test& test);
  void add_jobs(const std::shared_ptr<OpenTest>& test, Jobs& jobs);
  void run_case(Context& context, OpenTest& test, std::size_t position, Iterations iterations);
  std::optional<std::string> repair_that_cures(Context& context, const OpenCase& open,
                                               const Outcome& failure);
  Outcome attempt(Context& context, const Case& test_case, Seed seed);

  Setup setup_;
  Work work_;
  Machine& machine_;
  Recorder& recorder_;
  Hooks hooks_;
  std::chrono::steady_clock::time_point started_;
  Pool pool_{setup_, machine_};
};

}  // namespace cts
