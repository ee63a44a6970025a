// Judges each outcome as it comes, and passes it on to the record, the console and the gate.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "cts/runner/watchdog.hpp"
#include "runner/records/console.hpp"
#include "runner/records/eager_mutex.hpp"
#include "runner/records/lines.hpp"
#include "runner/records/record.hpp"
#include "runner/verdicts/gate.hpp"

namespace cts {

// Any thread may call it. All but the last three throw BadInput if the record cannot be written.
class Recorder {
 public:
  // Reads the known issues and starts the record, which is `record_path` if that is not empty. The
  // record names the level of the whole run, which a quick pass is a part of.
  Recorder(const Setup& setup, const Options& of_run, const Selection& selection,
           const std::string& record_path, std::FILE* console);

  // Once the setup has its device, or knows that there is none.
  void begin();

  void print(const std::string& text);
  void show_compiling(std::size_t done, std::size_t total);

  // A death while no case is running is this test's.
  void note_listing(const std::shared_ptr<OpenTest>& test);
  void start_test(OpenTest& test);
  // An earlier process ran this case.
  void recall(OpenTest& test, const Case& test_case, bool has_failed);
  void end_test(OpenTest& test);

  void start_case(OpenCase& open);
  [[nodiscard]] std::vector<std::string> repairs_to_try(const OpenCase& open,
                                                        Outcome failure) const;
  void add(OpenCase& open, Outcome outcome, bool is_last);
  // For a case whose exception ends the run. add() calls it after the last outcome.
  void forget(OpenCase& open);

  [[nodiscard]] int red_tests();
  // In Catch2's terms, in which a known failure is a skip. For after the end.
  [[nodiscard]] Outcome outcome_of(const std::string& test) const;

  Gate end();
  Gate refuse(const std::string& message);
  // Other threads get no further than their next call.
  Gate end_with(const Death& death);

 private:
  [[nodiscard]] bool has_driver() const { return setup_.options.action == Options::Action::work; }
  [[nodiscard]] CaseResult result_for(const OpenTest& test, const Case* test_case,
                                      Seed run_seed) const;
  [[nodiscard]] CaseResult judged(const OpenCase& open, Outcome outcome) const;
  void judge(const OpenTest& test, CaseResult& result, Outcome outcome) const;
  void open_judge(OpenTest& test) const;
  void keep(OpenCase& open, CaseResult result, const std::string& line, bool is_last);
  void keep_for_whole_test(OpenTest& test, const CaseResult& result, std::string_view cause = {});
  void count(OpenTest& test, const CaseResult& result);
  void introduce(const CaseResult& result);
  void introduce(const Bug* bug);
  void record_death(const Death& death);
  Gate close(const Gate& gate, bool cut_short);

  const Setup& setup_;
  const Selection& selection_;
  const std::vector<KnownIssue> issues_;
  Toolchain on_device_;  // with the device's target; without one, the first that the build has
  mutable Witnesses witnesses_;
  std::string replay_program_;
  std::atomic<std::uint64_t> next_id_ = 0;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();

  EagerMutex mutex_;  // for the rest, and for the open tests and cases
  Record record_;
  Console console_;
  Tally tally_;
  std::set<const KnownIssue*> introduced_issues_;
  std::set<const Bug*> introduced_bugs_;
  std::map<std::uint64_t, OpenCase*> running_;
  std::shared_ptr<OpenTest> listed_last_;
  std::map<std::string, Outcome> ended_tests_;
  std::size_t whole_tests_ = 0;
  int red_tests_ = 0;
};

}  // namespace cts
