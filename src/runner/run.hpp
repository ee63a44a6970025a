// One process's run: takes cases from their bodies to verdicts, and verdicts to an exit code.
#pragma once

#include <chrono>
#include <cstdio>
#include <limits>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "ahead.hpp"
#include "console.hpp"
#include "cts/runner/run_case.hpp"
#include "record.hpp"
#include "test_run.hpp"

namespace cts {

enum ExitCode { exit_green = 0, exit_red = 1, exit_bad_input = 2, exit_skipped = 4 };

// How much of the next tests to run.
struct Turn {
  unsigned round = 0;  // each has new seeds, and twice as many as the last
  double seconds = std::numeric_limits<double>::infinity();
  std::string after_case;  // the first test starts after this case, in which a process died
};

class Run {
 public:
  // Reads the known issues and starts the record. Throws BadInput.
  Run(std::FILE* console, const Selection& selection);

  // Call before the first test; `device` is null if there is none.
  void begin(const Device* device);

  void print(const std::string& text) { console_.print(text); }

  // Starts a group of tests, which may be empty, and then records the group before it while this
  // one runs. Returns an error of the runtime, for end_with_death().
  std::optional<Outcome> run_ahead(std::vector<Ahead::Test> tests);

  void start_turn(const Turn& turn);
  // `required` are the test's tags that --require names.
  void start_test(const std::string& name, const std::vector<std::string>& required);
  void run_case(const Parameters& parameters, const std::optional<Toolchain>& own_toolchain,
                const CaseBody& body);
  Iterations take_iterations();
  Outcome finish_test();
  // Records that the test has no further case. finish_test() does.
  void settle_test();

  // An outcome that did not come from a case's body. It goes to the case that was running, if one
  // was, and otherwise to the test as a whole.
  void interrupt(const Outcome& outcome);

  // Each of these is the last call, and gives the exit code.
  ExitCode end();
  ExitCode end_with_error(const std::string& message);
  ExitCode end_with_death(const Outcome& failure);

  [[nodiscard]] static bool has_cases_running() { return !ahead_.groups().empty(); }
  [[nodiscard]] std::string describe_last_result() const { return describe(result_); }
  [[nodiscard]] std::string state_json() const;  // see serve.hpp

 private:
  using Clock = std::chrono::steady_clock;

  bool takes_case(const std::string& name);
  bool opens_case(const std::string& name);
  [[nodiscard]] bool is_out_of_time() const;
  Finding run_in_turn(const Parameters& parameters, const std::optional<Toolchain>& own_toolchain,
                      const CaseBody& body);
  void close_case(Outcome outcome);
  void record_finding(Parameters parameters, Finding finding);
  void record_whole(Ahead::Test& test);
  void record_what_is_amiss(const Ahead::Test& test, const Outcome& death);
  ExitCode name_suspects(const Outcome& failure);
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
  std::vector<std::string> required_;        // of the current test
  std::set<std::string> unmet_required_;     // no case with these tags has run yet
  static inline Ahead& ahead_ = *new Ahead;  // never destroyed, since its threads wait on it
  std::mutex recording_;  // a case that runs ahead can end the process while another is recorded
  std::vector<std::string> left_;  // the tests of the last group that have to run in turn
  unsigned threads_ = 1;
  Turn turn_;
  Iterations iterations_;   // of each case of the current test
  std::string after_case_;  // of the current test, until it has come by
  Clock::time_point run_started_ = Clock::now();
  Clock::time_point turn_started_ = run_started_;
  Clock::time_point case_started_;
  CaseResult result_;
  std::uint64_t started_tests_ = 0;
  std::uint64_t settled_tests_ = 0;
  bool resumed_ = false;      // the current test's first cases were another process's
  bool out_of_time_ = false;  // its last ones were left out
  bool saw_hip_error_ = false;
  bool died_ = false;
  bool in_case_ = false;
  bool in_other_shard_ = false;
  bool found_only_case_ = false;
};

}  // namespace cts
