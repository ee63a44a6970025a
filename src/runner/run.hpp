// One process's run: takes cases from their bodies to verdicts, and verdicts to an exit code.
#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "console.hpp"
#include "cts/runner/run_case.hpp"
#include "record.hpp"
#include "test_run.hpp"

namespace cts {

enum ExitCode { exit_green = 0, exit_red = 1, exit_bad_input = 2, exit_skipped = 4 };

class Run {
 public:
  // Reads the known issues and starts the record. Throws BadInput.
  explicit Run(std::FILE* console);

  // Call before the first test; `device` is null if there is none.
  void begin(const Device* device);

  void print(const std::string& text) { console_.print(text); }
  void show_all_histograms() { console_.show_all_histograms(); }

  // Says that the process is more than one ctest entry, so that a death costs other tests too.
  void expect_several_names() { several_names_ = true; }

  void start_test(const std::string& name, bool required);
  void run_case(const Parameters& parameters, const std::optional<Toolchain>& own_toolchain,
                const CaseBody& body);
  Outcome finish_test();

  // An outcome that did not come from a case's body. It goes to the case that was running, if one
  // was, and otherwise to the test as a whole.
  void interrupt(const Outcome& outcome);

  // Each of these is the last call, and gives the exit code.
  ExitCode end();
  ExitCode end_with_error(const std::string& message);
  ExitCode end_with_death(const Outcome& failure);

  [[nodiscard]] std::string describe_last_result() const { return describe(result_); }

 private:
  using Clock = std::chrono::steady_clock;

  void open_result(const std::string& name, std::uint64_t run_seed);
  void close_result(Outcome outcome);
  void keep_result();
  ExitCode close(ExitCode code, std::string_view gate);

  std::vector<KnownIssue> issues_;
  Record record_;
  Console console_;
  Tally tally_;
  TestRun test_;
  std::string target_;  // the device's; without one, the first that the build has
  std::string replay_program_;
  Clock::time_point run_started_ = Clock::now();
  Clock::time_point case_started_;
  CaseResult result_;
  bool several_names_ = false;
  bool died_ = false;
  bool in_case_ = false;
  bool in_other_shard_ = false;
  bool found_only_case_ = false;
};

}  // namespace cts
